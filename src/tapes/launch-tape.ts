import { spawnSync } from 'node:child_process';
import { findProgram } from '../../drivers/process/find-program.js';
import { secretsInArguments } from '../../operators/text/known-secrets.js';
import { stepsOf } from '../screen/waits/steps.js';
import type { TerminalOptions } from '../terminal/launch.js';
import { Terminal } from '../terminal/terminal.js';
import { checkLook, gridOf } from './look.js';
import { atPlace } from './perform.js';
import { type Program, SHELLS } from './shells.js';
import { type Place, type Tape, TapeError } from './tape.js';
import { themeOf } from './themes.js';

/** A first word that the shell would not expand, bare or in quotes. */
const FIRST_WORD = /^\s*(?:([^\s'"\\$`~=;&|<>(){}*?!#]+)|'([^']+)'|"([^"$`\\]+)")(?=\s|$)/;
const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/g;
const PACKAGES: Readonly<Record<string, string>> = { nu: 'nushell', osh: 'oils-for-unix', pwsh: 'powershell' };
const START_MS = 15_000;
/** Only bash is sure to know `$'…'`, with which a recorded tape quotes a line end. */
const runShell = (): string => findProgram('bash') ?? '/bin/sh';

export function howToInstall(name: string): string {
  if (name.includes('/')) return `Build it first, or check its path, which counts from ${process.cwd()}.`;
  const installer = process.platform === 'darwin' ? 'brew install' : 'sudo apt install';
  return `Install it, for example with \`${installer} ${Object.hasOwn(PACKAGES, name) ? PACKAGES[name] : name}\`, or add its folder to PATH.`;
}

/** Refuses a tape that could not run to its end here. */
export function checkNeeds(tape: Tape): void {
  const { run, settings, requires, actions } = tape;
  const env = { ...process.env, ...tape.env };
  const need = (name: string, at: Place): void => {
    if (!findProgram(name, env)) throw new TapeError(at, `The program "${name}" was not found. ${howToInstall(name)}`);
  };
  checkLook(tape);
  for (const { name, at } of requires) need(name, at);
  const name = run ? firstWordOf(run.command)?.name : SHELLS[settings.shell].file;
  if (name && !(run && isBuiltIn(name))) need(name, startOf(tape));
  const first = actions.find(({ type }) => type === 'copy' || type === 'paste');
  if (first?.type === 'paste')
    throw new TapeError(first.at, "Paste needs a Copy before it, since a tape never reads the system's clipboard.");
}

/** Starts the tape's program, or else its shell, and then waits for the first prompt. `prelude` goes before a `Run` of several commands. */
export function launchTape(tape: Tape, options: TerminalOptions = {}, prelude = ''): Promise<Terminal> {
  const { run, settings } = tape;
  const { file, args, env } = run ? programOf(run.command, tape, prelude) : SHELLS[settings.shell];
  const own = { ...gridOf(settings), theme: themeOf(settings), isolate: settings.isolate };
  return atPlace(startOf(tape), async () => {
    const terminal = await Terminal.launch(file, args, {
      ...own,
      timeoutMs: settings.waitTimeout,
      ...options,
      env: { ...env, ...options.env, ...tape.env },
    });
    stepsOf(terminal).secrets.learn([], secretsInArguments(run?.command.split(/[\s'"]+/) ?? []));
    if (run || (tape.env.PS1 ?? tape.env.PROMPT) === '') return terminal;
    const wait = { description: `the first prompt of ${file}`, timeoutMs: Math.max(START_MS, settings.waitTimeout) };
    try {
      await terminal.waitFor(({ cursor }) => cursor.x > 0, wait);
      return terminal;
    } catch (error) {
      await terminal.close();
      throw error;
    }
  });
}

function startOf({ run, settingsAt, file }: Tape): Place {
  return run?.at ?? settingsAt.shell ?? { file, line: 1, column: 1 };
}

/** A single program takes the place of the shell, so that its signals and its exit are its own. */
function programOf(command: string, { env }: Tape, prelude: string): Program {
  const first = firstWordOf(command);
  const path = first && findProgram(first.name, { ...process.env, ...env });
  if (!path || /[;&|]/.test(command.replace(QUOTED, '').replace(/[<>]&/g, '')))
    return { file: runShell(), args: ['-c', prelude + command] };
  // A relative path would not be found from an isolated home.
  return { file: runShell(), args: ['-c', `exec "$0"${first.rest}`, first.name.includes('/') ? path : first.name] };
}

function firstWordOf(command: string): { name: string; rest: string } | undefined {
  const match = FIRST_WORD.exec(command);
  return match ? { name: match[1] ?? match[2] ?? match[3], rest: command.slice(match[0].length) } : undefined;
}

function isBuiltIn(name: string): boolean {
  const env = { PATH: '/dev/null' };
  return (
    !name.includes('/') && spawnSync(runShell(), ['-c', 'command -v "$0"', name], { env, stdio: 'ignore' }).status === 0
  );
}
