import type { CommandInput } from '../../drivers/shell/input-source.js';
import { ShellError } from '../errors.js';
import type { RunOptions } from './options.js';

/** Checks the options that change where a command runs, and what it reads and writes. */
export function checkSetup({ cwd, env, stdin, stderr, tty }: RunOptions): void {
  if (cwd !== undefined) checkText('cwd', cwd);
  if (cwd === '') throw new ShellError('BAD_COMMAND', 'cwd is empty. Name a folder, or leave it out.');
  if (env !== undefined) checkVariables(env);
  if (stdin !== undefined) checkInput('stdin', stdin);
  if (tty !== undefined && typeof tty !== 'boolean')
    throw new TypeError(`tty must be true or false, but got ${JSON.stringify(tty)}.`);
  if (stderr !== undefined && stderr !== 'separate')
    throw new TypeError(`stderr must be 'separate' or left out, but got ${JSON.stringify(stderr)}.`);
}

export function checkInput(what: string, input: CommandInput): void {
  if (typeof input !== 'string' && !(input instanceof Uint8Array) && !input?.[Symbol.asyncIterator])
    throw new TypeError(`${what} must be a string, bytes or an async iterable of them, but got ${kindOf(input)}.`);
}

function checkVariables(env: NonNullable<RunOptions['env']>): void {
  if (kindOf(env) !== 'object')
    throw new TypeError(`env must be an object of names and values, but got ${kindOf(env)}.`);
  for (const [name, value] of Object.entries(env)) {
    if (!/^(?!__ptyrx_)[A-Za-z_]\w*$/.test(name)) {
      throw new ShellError(
        'BAD_COMMAND',
        `env has the name ${JSON.stringify(name)}, which the shell cannot set. Use letters, digits and _, with neither a digit nor __ptyrx_ first.`,
      );
    }
    if (value !== undefined) checkText(`env.${name}`, value);
  }
}

export function checkText(what: string, value: unknown): void {
  if (typeof value !== 'string') throw new TypeError(`${what} must be a string, but got ${kindOf(value)}.`);
  if (value.includes('\0'))
    throw new ShellError('BAD_COMMAND', `${what} has a NUL byte, which no shell can hold. Remove it.`);
}

function kindOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'an array' : typeof value;
}
