import { mkdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { messageOf, PtyrxError } from '../../drivers/errors.js';
import { checkDuration } from '../../operators/time/check-duration.js';
import type { Secrets } from '../screen/secrets/secrets.js';
import { sourceOf } from '../screen/waits/origin.js';
import { type Steps, stepsOf } from '../screen/waits/steps.js';
import { Terminal, type TerminalOptions } from '../terminal/terminal.js';
import type { TestFailure } from '../terminal/trace/report.js';
import { steadyEnvironment } from './steady-environment.js';

export type Launch = typeof Terminal.launch;

export interface SuiteSettings {
  /** Where the trace of a failed test goes. The default is `ptyrx-traces`, in the working directory. */
  traceDir: string;
  /** For every `launch`. A call's own options replace these, but its `env` and its `isolate.files` add to them. */
  launchOptions: TerminalOptions;
  /** How long the matchers retry, unless a call to `launch` gives a longer `timeoutMs`. */
  matcherTimeoutMs: number | undefined;
}

/** What is used of vitest's task. */
export interface RunningTest {
  readonly id: string;
  readonly name: string;
  /** With the names of its suites. */
  readonly fullTestName?: string;
  readonly file: { readonly name: string };
  readonly timeout: number;
  readonly fails?: boolean;
  readonly result?: { readonly state: string; readonly retryCount?: number; readonly errors?: TestError[] };
}

interface TestError {
  message: string;
  readonly stack?: string;
  /** The message cuts long values, and this does not. */
  readonly diff?: string;
}

/** The time that a failed wait has to reach the runner, on a busy machine. */
const MARGIN_MS = 500;

/** Lends `launch` to a test, and then closes all that it started. */
export async function provideLaunch(
  test: RunningTest,
  { traceDir, launchOptions, matcherTimeoutMs }: SuiteSettings,
  use: (launch: Launch) => Promise<void>,
): Promise<void> {
  checkDuration('matcherTimeoutMs', matcherTimeoutMs);
  const deadline = performance.now() + timeForWaits(test.timeout);
  const earlierErrors = test.result?.errors?.length ?? 0;
  const terminals: Terminal[] = [];
  const secrets: Secrets[] = [];
  let hasEnded = false;

  await use(async (file, args, options = {}) => {
    // The body of a test that has timed out runs on.
    if (hasEnded) throw new PtyrxError(`Cannot launch ${file}, because the test "${test.name}" has ended.`);
    const terminal = await Terminal.launch(file, args, withSuiteOptions(launchOptions, options));
    terminals.push(terminal);
    const steps = stepsOf(terminal) as Steps;
    steps.keepTrace();
    steps.secrets.join(secrets);
    steps.deadline = deadline;
    if (matcherTimeoutMs !== undefined) steps.matcherTimeoutMs = Math.max(matcherTimeoutMs, options.timeoutMs ?? 0);
    return terminal;
  });

  hasEnded = true;
  const error = test.result?.errors?.[earlierErrors];
  if (error && !test.fails && terminals.length > 0) {
    const failure: TestFailure = {
      name: test.fullTestName ?? test.name,
      message: stripVTControlCharacters(error.message),
      values: error.diff && stripVTControlCharacters(error.diff),
      source: sourceOf(error),
    };
    const notes = await Promise.all(
      terminals.map((terminal, index) => saveTrace(terminal, traceDir, traceName(test, index), failure)),
    );
    // In the error, the path stands beside the failure in every reporter.
    error.message += `\n\n${notes.join('\n')}`;
  }
  const closings = await Promise.allSettled(terminals.map((terminal) => terminal.close()));
  for (const closing of closings) if (closing.status === 'rejected') throw closing.reason;
}

function withSuiteOptions(suite: TerminalOptions, own: TerminalOptions): TerminalOptions {
  const options = { ...suite, ...own, env: steadyEnvironment({ ...suite.env, ...own.env }) };
  if (typeof suite.isolate !== 'object' || !own.isolate) return options;
  const isolate = own.isolate === true ? {} : own.isolate;
  return { ...options, isolate: { ...isolate, files: { ...suite.isolate.files, ...isolate.files } } };
}

function timeForWaits(timeout: number): number {
  return timeout > 0 ? timeout - Math.min(MARGIN_MS, timeout / 5) : Infinity;
}

async function saveTrace(terminal: Terminal, folder: string, name: string, failure: TestFailure): Promise<string> {
  try {
    mkdirSync(folder, { recursive: true });
    await stepsOf(terminal)?.saveTrace(resolve(folder, name), failure);
    return `Trace: ${resolve(folder, name)}`;
  } catch (error) {
    return `The trace could not be written: ${messageOf(error)}`;
  }
}

/** The id keeps tests of the same name apart. */
function traceName({ file, name, id, result }: RunningTest, index: number): string {
  const words = `${basename(file.name).split('.')[0]} ${name}`.slice(0, 60);
  const parts = [words, id, result?.retryCount ? `retry ${result.retryCount}` : '', index > 0 ? index + 1 : ''];
  return `${parts
    .join(' ')
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')}.html`;
}
