import { attempt } from '../../drivers/attempt.js';
import { checkOptions } from '../../operators/options.js';
import type { Screen } from '../../operators/screen/screen.js';
import { checkDuration } from '../../operators/time/check-duration.js';
import { WaitError } from '../errors.js';
import { Locator } from '../screen/locators/locator.js';
import { SNAPSHOT_OPTIONS, type SnapshotOptions, snapshotOf } from '../screen/snapshot.js';
import { type Steps, stepsOf } from '../screen/waits/steps.js';
import { assertionOrigin, timeoutOf } from './retry.js';
import type { SnapshotSlot, Verdict } from './snapshot-slot.js';
import { type Inline, nextSnapshot } from './snapshot-store.js';
import { screenToWrite, type Taking } from './snapshot-wait.js';
import { asScreenOwner } from './subject.js';
import type { MatcherContext, MatcherResult, ScreenSnapshotOptions } from './types.js';

const NOT_STORED = 'No snapshot is stored, and the runner writes none in CI. Run it with -u, and commit the file.';

interface RunnerUtilities {
  readonly task?: unknown;
  readonly utils?: { diff?(expected: unknown, actual: unknown): string | null | undefined };
}

export function toMatchScreenSnapshot(
  this: MatcherContext,
  received: unknown,
  nameOrOptions: string | ScreenSnapshotOptions = {},
  options?: ScreenSnapshotOptions,
): Promise<MatcherResult> {
  const given = typeof nameOrOptions === 'string' ? { ...options, name: nameOrOptions } : nameOrOptions;
  return matchSnapshot(this, received, given, assertionOrigin());
}

export function toMatchInlineScreenSnapshot(
  this: MatcherContext,
  received: unknown,
  textOrOptions?: string | ScreenSnapshotOptions,
  text?: string,
): Promise<MatcherResult> {
  const [options, stored] = typeof textOrOptions === 'object' ? [textOrOptions, text] : [{}, textOrOptions];
  return matchSnapshot(this, received, options, assertionOrigin(), { text: stored, error: new Error() });
}

async function matchSnapshot(
  context: MatcherContext,
  received: unknown,
  options: ScreenSnapshotOptions,
  origin: Error,
  inline?: Inline,
): Promise<MatcherResult> {
  const matcher = inline ? 'toMatchInlineScreenSnapshot' : 'toMatchScreenSnapshot';
  const locator = received instanceof Locator ? received : undefined;
  const subject = locator ?? asScreenOwner(matcher, received, 'a Shell, a Terminal or a locator')[2];
  if (context.isNot) throw new TypeError(`${matcher} cannot be used with .not.`);
  checkOptions(matcher, options, [...SNAPSHOT_OPTIONS, 'name', 'quietMs', 'timeoutMs']);
  const { name, quietMs = 300 } = options;
  checkDuration('quietMs', quietMs);
  const steps = stepsOf(received as object);
  const slot = nextSnapshot(context, name, inline);
  if (slot.isIgnored) return { pass: true, message: () => '' };
  const taking = { ...readers(locator, options, slot, steps), quietMs, timeoutMs: timeoutOf(context, steps, options) };
  const label = `expect(${subject}).${matcher}(${name === undefined ? '' : JSON.stringify(name)})`;

  let screen: Screen;
  let failure: WaitError | undefined;
  try {
    screen = await steps.step({ kind: 'wait', label, origin }, () => findScreen(steps, slot, taking));
  } catch (error) {
    if (!(error instanceof WaitError)) throw error;
    [failure, screen] = [error, error.screen];
  }
  const text = failure?.code === 'AMBIGUOUS' ? undefined : taking.textOf(screen);
  if (text === undefined || (failure && slot.mayWrite)) {
    slot.keep?.();
    const consequence = slot.mayWrite ? 'No snapshot was written. ' : '';
    return { pass: false, message: () => `${label}\n\n${consequence}${failure?.message}` };
  }
  slot.test.hasStale ||= slot.isStored && !slot.equals(text);
  const verdict = slot.submit(text);
  return report(context, verdict, `${label}\n\n${failure?.message ?? `${NOT_STORED}\n\n${text}`}`);
}

function readers(
  locator: Locator | undefined,
  options: SnapshotOptions,
  slot: SnapshotSlot,
  { secrets }: Steps,
): Omit<Taking, 'timeoutMs' | 'quietMs'> {
  const take = (screen: Screen, format: SnapshotOptions, erasesLikeXterm = false): string | undefined => {
    const place = locator?.onlyPlaceOn(screen, 'take the snapshot of');
    if (locator && !place) return undefined;
    // A snapshot that was stored with a secret in it still matches.
    const plain = snapshotOf(screen, format, { place, erasesLikeXterm });
    return slot.equals(plain) ? plain : snapshotOf(screen, format, { place, secrets, erasesLikeXterm });
  };
  return {
    textOf(screen) {
      const older = options.styles && take(screen, options, true);
      return older && slot.equals(older) ? older : take(screen, options);
    },
    // The screen before an input may have had several matches.
    detailOf: (screen) => attempt(() => take(screen, { mask: options.mask, styles: 'all', cursor: false })),
    explain: (screen) => locator?.explainOn(screen),
  };
}

function findScreen(steps: Steps, slot: SnapshotSlot, taking: Taking): Promise<Screen> {
  if (slot.mayWrite) return screenToWrite(steps, slot, taking);
  const { textOf, explain, timeoutMs } = taking;
  const read = (screen: Screen): Screen | undefined => {
    const text = textOf(screen);
    return text !== undefined && (!slot.isStored || slot.equals(text)) ? screen : undefined;
  };
  return steps.read({ wanted: 'the stored snapshot', read, explain, timeoutMs });
}

function report(context: MatcherContext, { pass, actual, expected }: Verdict, message: string): MatcherResult {
  if (pass || expected === undefined) return { pass, message: () => message };
  // vitest shows the difference by itself.
  const { task, utils } = context as RunnerUtilities;
  const difference = task ? '' : `\n\n${utils?.diff?.(expected, actual) ?? ''}`;
  return { pass, actual: actual?.trim(), expected: expected.trim(), message: () => message + difference };
}
