import { readFileSync } from 'node:fs';

/** Takes a path within this folder. The build replaces this module with one that holds the scripts' text. */
export function readScript(name: string): string {
  return readFileSync(new URL(name, import.meta.url), 'utf8');
}
