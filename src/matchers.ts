/// <reference types="node" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />

import type {} from 'expect';
import type {} from 'vitest';
import { toMatchInlineScreenSnapshot, toMatchScreenSnapshot } from './runners/snapshot-matcher.js';
import { toHaveCursor, toHaveExited, toHaveRestoredTerminal, toHaveTitle } from './runners/terminal-matchers.js';
import {
  toBeHidden,
  toBeVisible,
  toContainText,
  toHaveCount,
  toHaveStyle,
  toHaveText,
} from './runners/text-matchers.js';
import type { TerminalMatchers } from './runners/types.js';

export type { MatcherOptions, ScreenSnapshotOptions, TerminalMatchers } from './runners/types.js';

/** For `expect.extend`, in vitest, jest, Playwright Test and `expect`. Each retries until it holds, so each must be awaited. */
export const matchers = {
  toBeVisible,
  toBeHidden,
  toHaveCount,
  toHaveStyle,
  toContainText,
  toHaveText,
  toHaveCursor,
  toHaveExited,
  toHaveRestoredTerminal,
  toHaveTitle,
  toMatchScreenSnapshot,
  toMatchInlineScreenSnapshot,
};

// What vitest 4 and @types/jest read.
declare global {
  namespace jest {
    interface Matchers<R> extends TerminalMatchers {}
  }
}

// What @jest/globals reads.
declare module 'expect' {
  interface Matchers<R> extends TerminalMatchers {}
}

// What vitest 5 reads. Its type parameters differ from those of vitest 4, and may be left out since they have defaults.
declare module 'vitest' {
  interface Matchers extends TerminalMatchers {}
}
