import type { Screen } from '../../operators/screen/screen.js';
import type { SnapshotOptions } from '../pictures/snapshot.js';
import type { StyleQuery } from '../terminal/text-query.js';

export interface MatcherOptions {
  /** How long to retry. The default is 3,000. */
  readonly timeoutMs?: number;
}

export interface ScreenSnapshotOptions extends SnapshotOptions, MatcherOptions {
  /** How long the screen must stay the same before it is stored. The default is 300. */
  readonly quietMs?: number;
}

export interface TerminalMatchers {
  /** The locator has a match. */
  toBeVisible(options?: MatcherOptions): Promise<void>;
  /** The locator has exactly this many matches. */
  toHaveCount(count: number, options?: MatcherOptions): Promise<void>;
  /** The locator has one match, and all of it has this style. */
  toHaveStyle(style: StyleQuery, options?: MatcherOptions): Promise<void>;
  /** The terminal's screen, or the locator's one match, contains this. */
  toContainText(target: string | RegExp, options?: MatcherOptions): Promise<void>;
  /** The terminal's cursor has each of the values that are given. */
  toHaveCursor(cursor: Partial<Screen['cursor']>, options?: MatcherOptions): Promise<void>;
  /** The terminal's program has exited, and with this code if one is given. */
  toHaveExited(code?: number, options?: MatcherOptions): Promise<void>;
  toHaveExited(options: MatcherOptions): Promise<void>;
  /** The terminal's screen is the snapshot that the runner has stored. */
  toMatchScreenSnapshot(options?: ScreenSnapshotOptions): Promise<void>;
}

/** What both runners give a matcher as `this`. */
export interface MatcherContext {
  readonly isNot?: boolean;
}

export interface MatcherResult {
  readonly pass: boolean;
  readonly message: () => string;
  readonly actual?: string;
  readonly expected?: string;
}
