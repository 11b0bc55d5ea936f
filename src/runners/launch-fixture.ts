import { mkdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { messageOf, PtyrxError } from '../../drivers/errors.js';
import type { Environment } from '../../drivers/process/find-program.js';
import { checkOptions } from '../../operators/options.js';
import { checkDuration } from '../../operators/time/check-duration.js';
import { WaitError } from '../errors.js';
import type { Secrets } from '../screen/secrets/secrets.js';
import { sourceOf } from '../screen/waits/origin.js';
import { stepsOf } from '../screen/waits/steps.js';
import { TERMINAL_OPTIONS, type TerminalOptions } from '../terminal/launch.js';
import { Terminal } from '../terminal/terminal.js';
import type { TestFailure } from '../terminal/trace/report.js';
import { startTrace, writeTrace } from '../terminal/trace/tracer.js';
import { deadlineOf } from './test-deadline.js';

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

/** What makes a program drop or force its colours, or stop being interactive because it takes the machine for CI. */
const UNSTEADY_NAMES = new Set(
  `NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE NODE_DISABLE_COLORS FORCE_TTY FORCE_HYPERLINK
  CI CONTINUOUS_INTEGRATION BUILD_ID BUILD_NUMBER RUN_ID GITHUB_ACTIONS GITEA_ACTIONS GITLAB_CI CIRCLECI TRAVIS APPVEYOR
  BUILDKITE DRONE SEMAPHORE TF_BUILD TEAMCITY_VERSION JENKINS_URL CODEBUILD_BUILD_ARN BITBUCKET_COMMIT`.split(/\s+/),
);

/** Lends `launch` to a test, and then closes all that it started. */
export async function provideLaunch(
  test: RunningTest,
  { traceDir, launchOptions, matcherTimeoutMs }: SuiteSettings,
  use: (launch: Launch) => Promise<void>,
): Promise<void> {
  checkDuration('matcherTimeoutMs', matcherTimeoutMs);
  const suiteOptions = checkOptions('launchOptions', launchOptions, TERMINAL_OPTIONS);
  const deadline = deadlineOf(test, 0);
  const earlierErrors = test.result?.errors?.length ?? 0;
  const terminals: Terminal[] = [];
  const secrets: Secrets[] = [];
  let hasEnded = false;

  await use(async (file, args, given) => {
    // The body of a test that has timed out runs on.
    if (hasEnded) throw new PtyrxError(`Cannot launch ${file}, because the test "${test.name}" has ended.`);
    const options = checkOptions('launch', given, TERMINAL_OPTIONS);
    const terminal = await Terminal.launch(file, args, withSuiteOptions(suiteOptions, options));
    terminals.push(terminal);
    const steps = stepsOf(terminal);
    startTrace(steps, [file, ...(args ?? [])]);
    steps.secrets.join(secrets);
    steps.deadline = deadline;
    if (matcherTimeoutMs !== undefined) steps.matcherTimeoutMs = Math.max(matcherTimeoutMs, options.timeoutMs ?? 0);
    return terminal;
  });

  hasEnded = true;
  const closings = await Promise.allSettled(terminals.map((terminal) => terminal.close()));
  const ownError = test.result?.errors?.[earlierErrors];
  const crash = ownError ? undefined : terminals.map(crashOf).find(Boolean);
  const error: TestError | undefined = ownError ?? crash;
  if (error && !test.fails && terminals.length > 0) {
    const failure: TestFailure = {
      name: test.fullTestName ?? test.name,
      message: stripVTControlCharacters(error.message),
      values: error.diff && stripVTControlCharacters(error.diff),
      source: sourceOf(error),
    };
    const notes = terminals.map((terminal, index) => saveTrace(terminal, traceDir, traceName(test, index), failure));
    // In the error, the path stands beside the failure in every reporter.
    error.message += `\n\n${notes.join('\n')}`;
  }
  if (crash) throw crash;
  for (const closing of closings) if (closing.status === 'rejected') throw closing.reason;
}

/** A test that has asserted the signal's exit code, as in `toHaveExited(134)`, is about that crash. */
function crashOf(terminal: Terminal): Error | undefined {
  const steps = stepsOf(terminal);
  const { exit, ending } = steps;
  if (!exit || !ending.isCrash(exit) || ending.expectedCode === exit.exitCode) return undefined;
  const remedy = `If that is right, assert it with toHaveExited(${exit.exitCode}).`;
  const summary = `The program was killed by ${exit.signal}, which the test did not send. ${remedy}`;
  return steps.worded(new WaitError('EXITED', summary, terminal.screen));
}

function withSuiteOptions(suite: TerminalOptions, own: TerminalOptions): TerminalOptions {
  const options = { ...suite, ...own, env: steadyEnvironment({ ...suite.env, ...own.env }) };
  if (typeof suite.isolate !== 'object' || !own.isolate) return options;
  const isolate = own.isolate === true ? {} : own.isolate;
  return { ...options, isolate: { ...suite.isolate, ...isolate, files: { ...suite.isolate.files, ...isolate.files } } };
}

/** Turns `env` into changes to `process.env` that make a program act the same on every host. What `env` says stands. */
export function steadyEnvironment(env: Environment): Environment {
  const names = Object.keys(process.env).filter((name) => UNSTEADY_NAMES.has(name) || name.startsWith('CI_'));
  return { ...Object.fromEntries(names.map((name) => [name, undefined])), ...env };
}

export function saveTrace(terminal: Terminal, folder: string, name: string, failure: TestFailure): string {
  try {
    mkdirSync(folder, { recursive: true });
    writeTrace(stepsOf(terminal), resolve(folder, name), failure);
    return `Trace: ${resolve(folder, name)}`;
  } catch (error) {
    return `The trace could not be written: ${messageOf(error)}`;
  }
}

/** The id keeps tests of the same name apart. */
function traceName({ file, name, id, result }: RunningTest, index: number): string {
  const words = `${basename(file.name).split('.')[0]} ${name}`.slice(0, 60);
  const parts = [words, id, result?.retryCount ? `retry ${result.retryCount}` : '', index > 0 ? index + 1 : ''];
  const kept = parts.join(' ').match(/[\p{L}\p{N}]+/gu);
  return `${kept?.join('-')}.html`;
}
