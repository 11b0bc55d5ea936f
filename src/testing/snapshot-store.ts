import type { MatcherContext } from './types.js';

/** The next snapshot of the running test, in the runner's own file. */
export interface SnapshotSlot {
  readonly isStored: boolean;
  readonly mayWrite: boolean;
  equals(text: string): boolean;
  /** Hands the text to the runner, which compares, counts and stores it. Call it once. */
  submit(text: string): { readonly pass: boolean; readonly actual?: string; readonly expected?: string };
}

/** Neither runner has a public way to read a snapshot before comparing it. These members are the same in both. */
interface SnapshotState {
  readonly _counters: { get(testName: string): number | undefined };
  readonly _snapshotData: Record<string, string | undefined>;
  readonly _updateSnapshot: 'all' | 'new' | 'none';
  match(options: object): ReturnType<SnapshotSlot['submit']>;
}

interface RunnerContext extends MatcherContext {
  readonly snapshotState?: SnapshotState;
  readonly currentTestName?: string;
  /** vitest's. */
  readonly task?: { readonly id: string };
  /** jest's. */
  readonly testFailing?: boolean;
  currentConcurrentTestName?(): string | undefined;
  currentTestIdentity?(): unknown;
}

export function nextSnapshot(context: RunnerContext): SnapshotSlot {
  const { snapshotState: state, task, testFailing } = context;
  const testName = context.currentConcurrentTestName?.() ?? context.currentTestName;
  if (!state?._counters || !state._snapshotData || !testName)
    throw new TypeError(
      'toMatchScreenSnapshot works inside a test of vitest or jest. Elsewhere, use terminal.snapshot().',
    );
  const test = { testName, testId: task?.id, testIdentity: context.currentTestIdentity?.(), testFailing };
  const stored = state._snapshotData[`${testName} ${(state._counters.get(testName) ?? 0) + 1}`]?.trim();
  const submit: SnapshotSlot['submit'] = (received) => state.match({ ...test, received, isInline: false });
  return {
    isStored: stored !== undefined,
    mayWrite: state._updateSnapshot === 'all' || (state._updateSnapshot === 'new' && stored === undefined),
    // The second form is for the runners' `escapeString` setting.
    equals: (text) => stored === `"${text}"` || stored === `"${text.replace(/["\\]/g, '\\$&')}"`,
    submit,
  };
}
