import { setFlagsFromString } from 'node:v8';

/** For a process of our own. A model's pattern, such as `(\w+\s?)+ ready`, could otherwise hold it up for years. */
export function useLinearRegExps(): void {
  setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');
}
