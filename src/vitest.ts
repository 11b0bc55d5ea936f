import { test as base, expect, type TestAPI } from 'vitest';
import { matchers } from './matchers.js';
import { type Launch, provideLaunch } from './testing/launch-fixture.js';

export type { MatcherOptions, ScreenSnapshotOptions, TerminalMatchers } from './matchers.js';
export type { Launch };
export { expect };

export interface TerminalFixtures {
  /** `Terminal.launch`, for a program that ends with the test. */
  launch: Launch;
  /** Where the trace of a failed test goes. The default is `ptyrx-traces`, in the working directory. */
  traceDir: string;
}

expect.extend(matchers);

/** vitest's `test`, with a `launch` fixture. */
export const test: TestAPI<TerminalFixtures> = base.extend<TerminalFixtures>({
  traceDir: ['ptyrx-traces', { injected: true }],
  launch: ({ task, traceDir }, use) => provideLaunch(task, traceDir, use),
});

export const it: TestAPI<TerminalFixtures> = test;
