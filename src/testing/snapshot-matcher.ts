import { checkDuration } from '../../operators/check-duration.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { WaitError } from '../errors.js';
import { toSnapshot, toSnapshotAsOnXterm } from '../pictures/snapshot.js';
import { assertionOrigin } from './assertion-origin.js';
import { DEFAULT_TIMEOUT_MS, failureOf } from './retry.js';
import { nextSnapshot } from './snapshot-store.js';
import { asTerminal } from './subject.js';
import type { MatcherContext, MatcherResult, ScreenSnapshotOptions } from './types.js';

const LABEL = 'expect(terminal).toMatchScreenSnapshot()';
const NOT_STORED = 'No snapshot is stored, and the runner writes none in CI. Run it with -u, and commit the file.';

interface JestUtilities {
  readonly task?: unknown;
  readonly utils?: { diff?(expected: unknown, actual: unknown): string | null | undefined };
}

export async function toMatchScreenSnapshot(
  this: MatcherContext,
  received: unknown,
  { timeoutMs = DEFAULT_TIMEOUT_MS, quietMs = 300, ...format }: ScreenSnapshotOptions = {},
): Promise<MatcherResult> {
  const [terminal, watcher] = asTerminal('toMatchScreenSnapshot', received);
  if (this.isNot) throw new TypeError('toMatchScreenSnapshot cannot be used with .not.');
  checkDuration('timeoutMs', timeoutMs);
  const origin = assertionOrigin();
  const slot = nextSnapshot(this);
  const textOf = (screen: Screen): string => {
    const older = format.styles && toSnapshotAsOnXterm(screen, format);
    return older && slot.equals(older) ? older : toSnapshot(screen, format);
  };
  // The screen may move on between the end of a wait and the next line here.
  let seen: Screen | undefined;
  let failure: WaitError | undefined;

  if (slot.isStored) {
    const read = (screen: Screen): boolean => {
      if (slot.equals(textOf(screen))) seen ??= screen;
      return seen !== undefined;
    };
    // An update gives a snapshot that is still right time to appear, and leaves the test time for those that are not.
    const limit = slot.mayWrite ? Math.ceil(timeoutMs / 3) : timeoutMs;
    failure = await failureOf(
      watcher.until({ label: LABEL, wanted: 'the stored snapshot', read, timeoutMs: limit, origin }),
    );
  }
  if (!seen && slot.mayWrite) {
    const unsettled = await failureOf(terminal.waitForIdle({ quietMs, timeoutMs }).then((screen) => (seen = screen)));
    if (unsettled) return { pass: false, message: () => `${LABEL}\n\nNo snapshot was written. ${unsettled.message}` };
  }

  const { pass, actual, expected } = slot.submit(textOf(seen ?? failure?.screen ?? terminal.screen));
  const reason = failure?.message ?? `${NOT_STORED}\n\n${terminal.snapshot(format)}`;
  if (pass || !slot.isStored) return { pass, message: () => `${LABEL}\n\n${reason}` };
  // vitest shows the difference by itself.
  const { task, utils } = this as JestUtilities;
  const difference = task ? '' : `\n\n${utils?.diff?.(expected, actual) ?? ''}`;
  return {
    pass,
    actual: actual?.trim(),
    expected: expected?.trim(),
    message: () => `${LABEL}\n\n${reason}${difference}`,
  };
}
