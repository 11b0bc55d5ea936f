import { checkOptions } from '../../operators/options.js';
import type { Screen } from '../../operators/screen/screen.js';
import { checkDuration } from '../../operators/time/check-duration.js';
import { WaitError } from '../errors.js';
import type { Absence } from '../screen/waits/absence.js';
import type { Steps } from '../screen/waits/steps.js';
import type { MatcherContext, MatcherOptions, MatcherResult } from './types.js';

/** Inside the 5 s that vitest and jest give a test. */
const DEFAULT_TIMEOUT_MS = 3000;
const RUNNER_FRAME = /node_modules[\\/](?:expect|chai|vitest|@vitest|playwright|playwright-core)[\\/]/;

export interface Claim {
  /** The subject and the call, as the test has them. */
  readonly call: readonly [subject: string, matcher: string];
  /** Read with "to" or "not to" between them. */
  readonly wanted: readonly [subject: string, predicate: string];
  /** Undefined while there is nothing to judge, which satisfies neither the claim nor its negation. */
  holds(screen: Screen): boolean | undefined;
  explain?(screen: Screen): string | undefined;
  /** It says that something is not there, so that it needs evidence, and its `.not` does not. */
  readonly isNegative?: boolean;
  readonly absence?: Absence;
}

/** Waits for the claim to hold, or under `.not` for it not to. */
export async function retry(
  context: MatcherContext,
  steps: Steps,
  { call, wanted, holds, explain, isNegative = false, absence = {} }: Claim,
  options: MatcherOptions = {},
): Promise<MatcherResult> {
  const { isNot = false } = context;
  checkOptions(call[1].split('(')[0], options, ['timeoutMs']);
  const timeoutMs = timeoutOf(context, steps, options);
  const label = `expect(${call[0]})${isNot ? '.not' : ''}.${call[1]}`;
  const read = (screen: Screen): boolean => holds(screen) === !isNot;
  try {
    const description = wanted.join(isNot ? ' not to ' : ' to ');
    const reading = { wanted: description, read, explain, absence: isNot === isNegative ? undefined : absence };
    await steps.until({ ...reading, label, timeoutMs, origin: assertionOrigin() });
    return { pass: !isNot, message: () => steps.secrets.scrubDeclared(label) };
  } catch (error) {
    if (!(error instanceof WaitError)) throw error;
    return { pass: isNot, message: () => `${steps.secrets.scrubDeclared(label)}\n\n${error.message}` };
  }
}

/** Playwright Test gives its matchers the `timeout` of its own settings. */
export function timeoutOf({ timeout }: MatcherContext, steps: Steps, { timeoutMs }: MatcherOptions): number {
  checkDuration('timeoutMs', timeoutMs);
  return timeoutMs ?? steps.matcherTimeoutMs ?? Math.max(timeout || DEFAULT_TIMEOUT_MS, steps.target.timeoutMs ?? 0);
}

/** The stack of the line that called `expect`. Call it before the matcher's first `await`. */
export function assertionOrigin(): Error {
  const origin = new Error();
  const [heading, ...frames] = (origin.stack ?? '').split('\n');
  const entered = frames.findIndex((frame) => RUNNER_FRAME.test(frame));
  const left = frames.findIndex((frame, index) => index > entered && !RUNNER_FRAME.test(frame));
  origin.stack = [heading, ...frames.slice(Math.max(0, left))].join('\n');
  return origin;
}
