/** The next snapshot of the running test, wherever its runner keeps it. */
export interface SnapshotSlot {
  readonly isStored: boolean;
  readonly mayWrite: boolean;
  /** The run was told to skip all snapshots. */
  readonly isIgnored?: boolean;
  /** What is known of the test that it belongs to. */
  readonly test: TestSnapshots;
  /** How many more of the test's snapshots are stored, as far as can be told. */
  readonly storedAfter: number;
  /** When the test's waits must end, if the runner tells. */
  readonly deadline?: number;
  equals(text: string): boolean;
  /** In place of `submit`: keeps an update from removing the stored one as unused. */
  keep?(): void;
  /** Hands the text to the runner, which compares, counts and stores it. Call it once. */
  submit(text: string): Verdict;
}

export interface Verdict {
  readonly pass: boolean;
  readonly actual?: string;
  readonly expected?: string;
}

export interface TestSnapshots {
  /** The keys of those that it has reached. */
  readonly keys: Set<string>;
  hasStale: boolean;
}

const runs = new WeakMap<object, Map<string, TestSnapshots>>();

/** `run` is any object of the runner's that lasts as long as the test. */
export function snapshotsOf(run: object, testName: string): TestSnapshots {
  const tests = runs.get(run) ?? new Map<string, TestSnapshots>();
  const test = tests.get(testName) ?? { keys: new Set(), hasStale: false };
  runs.set(run, tests.set(testName, test));
  return test;
}
