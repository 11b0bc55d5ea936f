import type { Screen } from '../../operators/screen/screen.js';
import type { StyleQuery } from '../screen/locators/style-query.js';
import type { SnapshotOptions } from '../screen/snapshot.js';

export interface MatcherOptions {
  /** How long to retry. The default is 3,000, or the terminal's `timeoutMs` if that is longer. */
  readonly timeoutMs?: number;
}

export interface ScreenSnapshotOptions extends SnapshotOptions, MatcherOptions {
  /** How long the screen must stay the same before it is stored. The default is 300. */
  readonly quietMs?: number;
  /** Is added to the snapshot's key, so that it keeps that key when others are added before it. */
  readonly name?: string;
}

export interface TerminalMatchers {
  /** The locator has a match. */
  toBeVisible(options?: MatcherOptions): Promise<void>;
  /** The locator has no match. */
  toBeHidden(options?: MatcherOptions): Promise<void>;
  /** The locator has exactly this many matches. */
  toHaveCount(count: number, options?: MatcherOptions): Promise<void>;
  /** The locator has one match, and all of it has this style. */
  toHaveStyle(style: StyleQuery, options?: MatcherOptions): Promise<void>;
  /** The terminal's screen, or the locator's one match, contains this. */
  toContainText(target: string | RegExp, options?: MatcherOptions): Promise<void>;
  /** The locator has one match, whose whole text is this string, or matches this pattern. A list has one for each line. */
  toHaveText(text: string | RegExp | readonly (string | RegExp)[], options?: MatcherOptions): Promise<void>;
  /** The terminal's cursor has each of the values that are given. */
  toHaveCursor(cursor: Partial<Screen['cursor']>, options?: MatcherOptions): Promise<void>;
  /** The terminal's program has exited, and with this code if one is given. */
  toHaveExited(code?: number, options?: MatcherOptions): Promise<void>;
  toHaveExited(options: MatcherOptions): Promise<void>;
  /** The terminal's program has exited, and has left the cursor, the screen, the modes and the tty as they were. */
  toHaveRestoredTerminal(options?: MatcherOptions): Promise<void>;
  /** The terminal's title is this string, or matches this pattern. */
  toHaveTitle(title: string | RegExp, options?: MatcherOptions): Promise<void>;
  /** The screen, or the locator's one match, is the snapshot that the runner has stored. */
  toMatchScreenSnapshot(options?: ScreenSnapshotOptions): Promise<void>;
  toMatchScreenSnapshot(name: string, options?: ScreenSnapshotOptions): Promise<void>;
  /** The same, for a snapshot that the runner writes into the test, as the last argument. */
  toMatchInlineScreenSnapshot(snapshot?: string): Promise<void>;
  toMatchInlineScreenSnapshot(options: ScreenSnapshotOptions, snapshot?: string): Promise<void>;
}

/** What the runners give a matcher as `this`. */
export interface MatcherContext {
  readonly isNot?: boolean;
  /** Playwright Test's. */
  readonly timeout?: number;
}

export interface MatcherResult {
  readonly pass: boolean;
  readonly message: () => string;
  readonly actual?: string;
  readonly expected?: string;
}
