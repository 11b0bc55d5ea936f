import { mkdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { messageOf, PtyrxError } from '../../drivers/errors.js';
import { Terminal } from '../terminal/terminal.js';
import { type Watcher, watcherOf } from '../terminal/watcher.js';
import { steadyEnvironment } from './steady-environment.js';

export type Launch = typeof Terminal.launch;

/** What is used of vitest's task. */
export interface RunningTest {
  readonly id: string;
  readonly name: string;
  readonly file: { readonly name: string };
  readonly timeout: number;
  readonly fails?: boolean;
  readonly result?: { readonly state: string; readonly retryCount?: number; readonly errors?: { message: string }[] };
}

/** The time that a failed wait has to reach the runner, on a busy machine. */
const MARGIN_MS = 500;

/** Lends `launch` to a test, and then closes all that it started. */
export async function provideLaunch(
  test: RunningTest,
  traceDir: string,
  use: (launch: Launch) => Promise<void>,
): Promise<void> {
  const deadline = performance.now() + timeForWaits(test.timeout);
  const earlierErrors = test.result?.errors?.length ?? 0;
  const terminals: Terminal[] = [];
  let hasEnded = false;

  await use(async (file, args, options = {}) => {
    // The body of a test that has timed out runs on.
    if (hasEnded) throw new PtyrxError(`Cannot launch ${file}, because the test "${test.name}" has ended.`);
    const terminal = await Terminal.launch(file, args, { ...options, env: steadyEnvironment(options.env) });
    terminals.push(terminal);
    const watcher = watcherOf(terminal) as Watcher;
    watcher.keepTrace();
    watcher.deadline = deadline;
    return terminal;
  });

  hasEnded = true;
  const error = test.result?.errors?.[earlierErrors];
  if (error && !test.fails && terminals.length > 0) {
    const notes = await Promise.all(
      terminals.map((terminal, index) => saveTrace(terminal, traceDir, traceName(test, index), error.message)),
    );
    // In the error, the path stands beside the failure in every reporter.
    error.message += `\n\n${notes.join('\n')}`;
  }
  const closings = await Promise.allSettled(terminals.map((terminal) => terminal.close()));
  for (const closing of closings) if (closing.status === 'rejected') throw closing.reason;
}

function timeForWaits(timeout: number): number {
  return timeout > 0 ? timeout - Math.min(MARGIN_MS, timeout / 5) : Infinity;
}

async function saveTrace(terminal: Terminal, folder: string, name: string, failure: string): Promise<string> {
  try {
    mkdirSync(folder, { recursive: true });
    await watcherOf(terminal)?.saveTrace(resolve(folder, name), failure);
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
