import type { Screen } from '../../../operators/screen/screen.js';

/** A place in the test's source. Both numbers count from 1. */
export interface SourceLine {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Moment {
  /** Since the launch. */
  readonly atMs: number;
  readonly screen: Screen | undefined;
}

/** One action or wait of a test. The fields that are not read-only are set as it goes on. */
export interface Step {
  readonly id: number;
  readonly kind: 'input' | 'wait';
  /** The call, such as `press("Enter")`. It may have a secret in it, so it is shown only through a `Censor`. */
  readonly label: string;
  readonly source: SourceLine | undefined;
  readonly startMs: number;
  endMs?: number;
  /** For an input, the screen just before its first key. */
  before: Moment;
  /** For a wait, the screen at its end. For an input, the screen just before the next input. */
  after?: Moment;
  /** Why it failed, without the screen. */
  failure?: string;
}

/** A step begins, then its first key goes if it is an input, and then it ends. */
export interface StepEvent {
  readonly type: 'begin' | 'input' | 'end';
  readonly step: Step;
  readonly moment: Moment;
}
