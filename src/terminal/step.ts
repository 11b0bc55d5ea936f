import type { Screen } from '../../operators/screen/screen.js';

/** A place in the test's source. Both numbers count from 1. */
export interface SourceLine {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** One action or wait of a test. The fields that are not read-only are set when it ends. */
export interface Step {
  readonly kind: 'input' | 'wait';
  /** The call, such as `press("Enter")`. What was typed at a password prompt is masked. */
  readonly label: string;
  readonly source: SourceLine | undefined;
  /** Since the launch. */
  readonly startMs: number;
  readonly before: Screen | undefined;
  endMs?: number;
  after?: Screen;
  /** Why it failed, without the screen. */
  failure?: string;
}
