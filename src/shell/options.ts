import { SpawnError } from '../../drivers/errors.js';
import { type Environment, findProgram } from '../../drivers/process/find-program.js';
import { checkInheritEnv, type InheritEnv } from '../../drivers/pty/inherited-environment.js';
import { BASH } from '../../drivers/shell/dialects/bash/dialect.js';
import type { Dialect, ShellName } from '../../drivers/shell/dialects/dialect.js';
import { dialectOf, SHELL_NAMES } from '../../drivers/shell/dialects/dialects.js';
import { NO_PAGERS } from '../../drivers/shell/dialects/pagers.js';
import type { Via } from '../../drivers/shell/far/carrier.js';
import type { CommandInput } from '../../drivers/shell/input-source.js';
import type { CarrierOptions } from '../../drivers/shell/transport.js';
import { checkedOutputLimit } from '../../operators/commands/output-buffer.js';
import type { OutputOptions } from '../../operators/commands/segments.js';
import { checkOptions } from '../../operators/options.js';
import { EMULATOR_OPTIONS, type EmulateOptions } from '../../operators/screen/emulate-options.js';
import { checkDuration } from '../../operators/time/check-duration.js';
import { ShellError } from '../errors.js';
import { checkSecrets } from '../screen/secrets/secrets.js';

export interface ShellOptions extends EmulateOptions, OutputOptions {
  /** A name, or the path of one of these shells. The default is `$SHELL` if it is bash, zsh, fish or pwsh, else the first of those and sh on PATH. With `via` it is bash, else sh. */
  readonly shell?: ShellName | (string & {});
  readonly cwd?: string;
  /** Extends `process.env`, or with `via` the far side's environment. `undefined` removes a variable. */
  readonly env?: Environment;
  /** With a list, the shell gets only these of `process.env`, and the basic ones such as PATH. With `via` it is for the carrier. */
  readonly inheritEnv?: InheritEnv;
  /** Loads the user's rc files. Off by default. */
  readonly rc?: boolean;
  /** Starts a login shell, which reads the profile files. Off by default. */
  readonly login?: boolean;
  /** A program that carries a terminal to where the shell runs, such as `['ssh', '-tt', 'host']`, or a function that gives a stream to a far pty. */
  readonly via?: Via;
  /** The folder and the changes to `process.env` for the program in `via`. */
  readonly carrier?: CarrierOptions;
  /** Whether the next `run` starts a new shell after this one has exited. On by default. */
  readonly restart?: boolean;
  /** Writes an asciicast of the screen to this file, with marks around each command. Each background job gets a file beside it. */
  readonly record?: string;
  /** Keeps these texts out of the errors of waits, and out of snapshots, pictures and recordings. */
  readonly secrets?: readonly string[];
  /** The default is 15,000. */
  readonly startTimeoutMs?: number;
}

export interface RunOptions extends OutputOptions {
  /** For this command only. A relative path starts at the shell's cwd. If it is missing, nothing runs and the code is 1. */
  readonly cwd?: string;
  /** Extends the shell's exported variables, for this command only. `undefined` removes one. */
  readonly env?: Environment;
  /** Its standard input, which then ends. Without this, it reads the terminal. */
  readonly stdin?: CommandInput;
  /** Keeps its standard error off the terminal, and gives it as the result's `stderr`. */
  readonly stderr?: 'separate';
  /** With `false` it runs as in a script: its output and errors are one pipe, and its input is `stdin` or empty. */
  readonly tty?: boolean;
  /** Runs it at once, on a terminal of its own, with the state that a subshell would have. */
  readonly background?: boolean;
  /** Interrupts the command this long after it has started. */
  readonly timeoutMs?: number;
  /** Interrupts the command, or takes it out of the queue. */
  readonly signal?: AbortSignal;
  /** Also writes all the output to this file, whatever its size. */
  readonly outputFile?: string;
}

export const SHELL_OPTIONS = [
  ...EMULATOR_OPTIONS,
  'shell',
  'cwd',
  'env',
  'inheritEnv',
  'rc',
  'login',
  'via',
  'carrier',
  'restart',
  'record',
  'secrets',
  'startTimeoutMs',
  'maxOutputBytes',
] as const satisfies readonly (keyof ShellOptions)[];

const RUN_OPTIONS = [
  'cwd',
  'env',
  'stdin',
  'stderr',
  'tty',
  'background',
  'timeoutMs',
  'signal',
  'outputFile',
  'maxOutputBytes',
] as const;

/** A shell's options, with the defaults filled in. */
export type ShellSettings = ShellOptions & Required<Pick<ShellOptions, 'rc' | 'login' | 'restart' | 'startTimeoutMs'>>;

const INSTALL_BASH = 'Install bash: `apk add bash` on Alpine, `apt-get install bash` on Debian.';
const MAX_COMMAND_BYTES = 8 * 1024 * 1024;

export function shellSettings(given: ShellOptions | undefined): ShellSettings {
  checkSecrets(given?.secrets);
  if ((given as { isolate?: unknown } | undefined)?.isolate)
    throw new TypeError('`isolate` is an option of Terminal.launch. Give a Shell its own `cwd` and `env.HOME`.');
  const options = checkOptions('Shell.open', given, SHELL_OPTIONS);
  checkOptions('carrier', options.carrier, ['cwd', 'env']);
  checkInheritEnv(options.inheritEnv);
  checkDuration('startTimeoutMs', options.startTimeoutMs);
  checkedOutputLimit(options.maxOutputBytes);
  return { rc: false, login: false, restart: true, startTimeoutMs: 15_000, ...options };
}

export function runSettings(call: string, given: RunOptions | undefined, { maxOutputBytes }: ShellOptions): RunOptions {
  const options = { background: false, maxOutputBytes, ...checkOptions(call, given, RUN_OPTIONS) };
  if (typeof options.background === 'boolean') return options;
  throw new TypeError(`background must be true or false, but got ${JSON.stringify(options.background)}.`);
}

export function chooseLocalShell({ shell, env }: ShellOptions): { file: string; dialect: Dialect } {
  const file = shell ?? defaultShell(env);
  const dialect = dialectOf(file);
  if (dialect) return { file, dialect };
  throw new ShellError(
    'UNSUPPORTED_SHELL',
    `The shell ${JSON.stringify(file)} is not supported. Use one of ${SHELL_NAMES.join(', ')}.${findProgram('bash') ? '' : ` ${INSTALL_BASH}`}`,
  );
}

/** Gives nothing if the far side is to choose. */
export function chooseFarShell({ shell, via, carrier }: ShellOptions): string | undefined {
  if (typeof via === 'function') {
    if (carrier) throw new TypeError('`carrier` is for a program in via, and this is a function. Leave it out.');
  } else if (!(Array.isArray(via) && via.length > 0 && via.every((word) => typeof word === 'string'))) {
    throw new TypeError(
      `via must be a program and its arguments, such as ['ssh', '-tt', 'host'], or a function, but got ${JSON.stringify(via)}.`,
    );
  }
  if (shell === undefined || dialectOf(shell) === BASH || dialectOf(shell)?.isPlain) return shell;
  throw new ShellError(
    'UNSUPPORTED_SHELL',
    `With via, the shell must be bash, sh, dash or ash, but got ${JSON.stringify(shell)}.`,
  );
}

/** An entered shell keeps the cwd and variables of the shell that it replaces, but for the pagers. */
export function optionsForEntered({ env = {}, startTimeoutMs, maxOutputBytes, widths }: ShellOptions): ShellSettings {
  const pagers = Object.entries(env).filter(([name]) => name in NO_PAGERS);
  return shellSettings({ env: Object.fromEntries(pagers), startTimeoutMs, maxOutputBytes, widths });
}

function defaultShell(changes: Environment = {}): string {
  const usual = changes.SHELL ?? process.env.SHELL;
  // Containers and cron set it to /bin/sh without meaning anything by that.
  if (usual && dialectOf(usual) && !dialectOf(usual)?.isPlain && findProgram(usual)) return usual;
  const found = SHELL_NAMES.find((name) => findProgram(name, { ...process.env, ...changes }));
  if (found) return found;
  throw new SpawnError(
    'PROGRAM_NOT_FOUND',
    `No supported shell (${SHELL_NAMES.join(', ')}) was found on PATH. ${INSTALL_BASH}`,
  );
}

export function checkCommandText(text: string): void {
  if (typeof text !== 'string') throw new TypeError(`A command must be a string, but got ${typeof text}.`);
  if (text.includes('\0')) {
    throw new ShellError(
      'BAD_COMMAND',
      `The command has a NUL byte at index ${text.indexOf('\0')}, which no shell can hold. Write it as printf '\\0'.`,
    );
  }
  const bytes = Buffer.byteLength(text);
  if (bytes > MAX_COMMAND_BYTES) {
    throw new ShellError(
      'BAD_COMMAND',
      `The command has ${bytes} bytes, and the limit is ${MAX_COMMAND_BYTES}. Put the data in a file.`,
    );
  }
}
