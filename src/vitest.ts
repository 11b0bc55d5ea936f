/// <reference types="node" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />

import { test as base, expect, type TestAPI } from 'vitest';
import { matchers } from './matchers.js';
import { type Launch, provideLaunch, type SuiteSettings } from './runners/launch-fixture.js';

export type { MatcherOptions, ScreenSnapshotOptions, TerminalMatchers } from './matchers.js';
export type { Launch };
export { expect };

export interface TerminalFixtures extends SuiteSettings {
  /** `Terminal.launch`, for a program that ends with the test. */
  launch: Launch;
}

expect.extend(matchers);

/** vitest's `test`, with a `launch` fixture. */
export const test: TestAPI<TerminalFixtures> = base.extend<TerminalFixtures>({
  traceDir: ['ptyrx-traces', { injected: true }],
  launchOptions: [{}, { injected: true }],
  matcherTimeoutMs: [undefined, { injected: true }],
  launch: ({ task, traceDir, launchOptions, matcherTimeoutMs }, use) =>
    provideLaunch(task, { traceDir, launchOptions, matcherTimeoutMs }, use),
});

export const it: TestAPI<TerminalFixtures> = test;
