import { randomBytes } from 'node:crypto';
import type { CommandInput } from '../../drivers/shell/input-source.js';
import { quietCommand, readAnswer, type ScriptResult } from '../../drivers/shell/quiet-script.js';
import { ShellError } from '../errors.js';
import { Execution, type Place } from './execution.js';
import { Meanwhile } from './meanwhile.js';
import type { Runner } from './runner.js';

export type { ScriptResult };

/** Of base64, in tagged lines. */
const BYTES_PER_CHARACTER = 0.738;

export interface ScriptOptions {
  readonly args?: readonly string[];
  readonly stdin?: CommandInput;
  readonly signal?: AbortSignal;
  /** Told roughly how many bytes have travelled, in whichever direction. */
  readonly onProgress?: (bytes: number) => void;
}

/** Queues a POSIX script as a quiet command. The user's own PATH is in its `$user_path`. Rejects if it is cut short. */
export async function runScript(
  runner: () => Runner,
  script: string,
  { args = [], stdin, signal, onProgress }: ScriptOptions = {},
): Promise<ScriptResult> {
  const tag = randomBytes(6).toString('hex');
  const whole = stdin === undefined ? `exec </dev/null\n${script}` : script;
  const text = quietCommand(runner().transport.dialect.name, tag, whole, args);
  // What has been printed between commands is kept for the user's next one.
  const place: Place = { cwd: '', screen: runner().screen, meanwhile: new Meanwhile(), catchUp() {} };
  const execution = new Execution(text, { stdin, signal, maxOutputBytes: 1024 }, () => place, undefined);
  execution.isQuiet = true;
  let printed = '';
  execution.sent$.subscribe(onProgress);
  execution.output$.subscribe((bytes) => {
    printed += Buffer.from(bytes).toString('latin1');
    if (stdin === undefined) onProgress?.(printed.length * BYTES_PER_CHARACTER);
  });
  runner().enqueue(execution);
  const { shellExited } = await execution.result;
  signal?.throwIfAborted();
  const answer = readAnswer(printed, tag);
  if (!answer && shellExited) throw new ShellError('CLOSED', 'The shell ended before it had answered. Try again.');
  if (!answer) {
    // Only the shell's own complaint is quoted, and never a part of the answer.
    const said = printed.includes(`${tag}:`) ? '' : printed.replace(new RegExp(`${tag}.`, 'g'), '').trim();
    const remedy = 'Check that its host has /bin/sh, base64 and sed, and try again.';
    throw new ShellError('BAD_COMMAND', `The shell gave no whole answer. ${remedy} ${said.slice(-300)}`.trim());
  }
  const { others, ...result } = answer;
  runner().meanwhile.append(others);
  runner().display.screen.push(others);
  return result;
}
