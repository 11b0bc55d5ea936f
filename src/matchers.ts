import type {} from 'expect';
import { toMatchScreenSnapshot } from './testing/snapshot-matcher.js';
import { toHaveCursor, toHaveExited } from './testing/terminal-matchers.js';
import { toBeVisible, toContainText, toHaveCount, toHaveStyle } from './testing/text-matchers.js';
import type { TerminalMatchers } from './testing/types.js';

export type { MatcherOptions, ScreenSnapshotOptions, TerminalMatchers } from './testing/types.js';

/** For `expect.extend`, in vitest and jest. Each retries until it holds, so each must be awaited. */
export const matchers = {
  toBeVisible,
  toHaveCount,
  toHaveStyle,
  toContainText,
  toHaveCursor,
  toHaveExited,
  toMatchScreenSnapshot,
};

// What vitest and @types/jest read.
declare global {
  namespace jest {
    interface Matchers<R> extends TerminalMatchers {}
  }
}

// What @jest/globals reads.
declare module 'expect' {
  interface Matchers<R> extends TerminalMatchers {}
}
