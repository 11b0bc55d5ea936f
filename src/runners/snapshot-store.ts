import { playwrightSlot } from './playwright-snapshots.js';
import { type SnapshotSlot, snapshotsOf, type Verdict } from './snapshot-slot.js';
import { deadlineOf, type TimedTask } from './test-deadline.js';
import type { MatcherContext } from './types.js';

/** Neither runner has a public way to read a snapshot before comparing it. These members are the same in both. */
interface SnapshotState {
  readonly _counters: { get(testName: string): number | undefined };
  readonly _snapshotData: Record<string, string | undefined>;
  readonly _uncheckedKeys?: Set<string>;
  readonly _updateSnapshot: 'all' | 'new' | 'none';
  match(options: object): Verdict;
}

interface RunnerContext extends MatcherContext {
  /** A tape keeps its snapshots itself. */
  readonly slot?: SnapshotSlot;
  readonly snapshotState?: SnapshotState;
  readonly currentTestName?: string;
  readonly task?: TimedTask & { readonly id: string };
  /** Only jest has these three. */
  readonly testFailing?: boolean;
  currentConcurrentTestName?(): string | undefined;
  currentTestIdentity?(): unknown;
}

export interface Inline {
  /** As it stands in the test, if it does. */
  readonly text: string | undefined;
  /** From the matcher's call. The runner finds the place to write to in its stack. */
  readonly error: Error;
}

export function nextSnapshot(context: RunnerContext, name: string | undefined, inline?: Inline): SnapshotSlot {
  if (context.slot) return context.slot;
  const { snapshotState: state, task, testFailing } = context;
  if (!state && context.timeout !== undefined && !inline) return playwrightSlot(name);
  const ownName = context.currentConcurrentTestName?.() ?? context.currentTestName;
  if (!state?._counters || !state._snapshotData || !ownName)
    throw new TypeError(
      `${inline ? 'An inline snapshot works in a test of vitest or jest' : 'toMatchScreenSnapshot works in a test of vitest, jest or Playwright Test'}. Elsewhere, use terminal.snapshot().`,
    );
  // Each runner joins a hint to a test's name in its own way.
  const separator = task ? ' > ' : ': ';
  const testName = name === undefined ? ownName : ownName + separator + name;
  const key = `${testName} ${(state._counters.get(testName) ?? 0) + 1}`;
  const inlineSnapshot = inline?.text === undefined ? undefined : withoutIndentation(inline.text);
  const stored = (inline ? inlineSnapshot : state._snapshotData[key])?.trim();
  const test = snapshotsOf(state, ownName);
  test.keys.add(key);
  const isLater = (other: string): boolean =>
    !test.keys.has(other) && (other.startsWith(ownName + separator) || other.replace(/ \d+$/, '') === ownName);
  const identity = { testName, testId: task?.id, testIdentity: context.currentTestIdentity?.(), testFailing };
  const place = inline && { inlineSnapshot, error: inline.error, assertionName: 'toMatchInlineScreenSnapshot' };
  return {
    isStored: stored !== undefined,
    mayWrite: state._updateSnapshot === 'all' || (state._updateSnapshot === 'new' && stored === undefined),
    test,
    storedAfter: Object.keys(state._snapshotData).filter(isLater).length,
    deadline: task && deadlineOf(task),
    // The second form is for the runners' `escapeString` setting.
    equals: (text) => stored === `"${text}"` || stored === `"${text.replace(/["\\]/g, '\\$&')}"`,
    keep: () => state._uncheckedKeys?.delete(key),
    submit: (received) => state.match({ ...identity, ...place, received, isInline: inline !== undefined }),
  };
}

/** The runners indent an inline snapshot to fit the test. No line of ours starts with a blank. */
function withoutIndentation(text: string): string {
  return text.replace(/^[ \t]+/gm, '');
}
