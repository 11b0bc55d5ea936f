import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { SpawnError } from '../errors.js';
import { isLikeMacOS } from '../like-macos.js';
import type { Environment } from '../process/find-program.js';
import { withholdDescriptors } from '../process/inherited-descriptors.js';

const RESET_BY_SH = ['IFS', 'OPTIND', 'PPID'];
/** System Integrity Protection keeps the loader's variables from /bin/sh. That is bash, which drops the others. */
const LOST_ON_MACOS = /^(DYLD_.*|LD_LIBRARY_PATH|PS1|PS2|OLDPWD)$/;

export interface ChildOptions {
  readonly cwd: string;
  readonly env: Environment;
  readonly descriptors: readonly number[];
  /** Descriptors that become the program's 0, 1 and 2 instead of the terminal. */
  readonly redirections?: readonly (number | undefined)[];
}

/**
 * Starts a program as the leader of a new session on the terminal at `ttyPath`. Node cannot give a child a controlling
 * terminal, but a session leader gets the first one it opens: so `/bin/sh` opens it, and then becomes the program.
 */
export function startChild(
  ttyPath: string,
  command: readonly string[],
  { cwd, env, descriptors, redirections = [] }: ChildOptions,
): ChildProcess & { pid: number } {
  const stdio: StdioOptions = Array.from({ length: Math.max(2, ...descriptors) + 1 }, (_, fd) =>
    descriptors.includes(fd) ? fd : (redirections[fd] ?? 'ignore'),
  );
  const onTty = [0, 1, 2].filter((fd) => redirections[fd] === undefined);

  withholdDescriptors();
  let cause: unknown;
  try {
    const child = spawn('/bin/sh', argumentsOfSh(ttyPath, command, env, onTty), { cwd, env, stdio, detached: true });
    // A failed start shows as a missing pid, and is thrown below.
    child.on('error', () => {});
    if (child.pid !== undefined) return child as ChildProcess & { pid: number };
  } catch (error) {
    if (error instanceof TypeError) throw error;
    cause = error;
  }
  throw new SpawnError(
    'NO_RESOURCES',
    `The system could not start ${JSON.stringify(command[0])}. Check \`ulimit -n\` and \`ulimit -u\`, and the size of its arguments and environment.`,
    { cause },
  );
}

/** sh adds PWD, and loses some variables. `env` puts those back, unless it would take the program's name for one. */
export function argumentsOfSh(
  ttyPath: string,
  command: readonly string[],
  env: Environment,
  [first, ...others]: readonly number[] = [0, 1, 2],
): string[] {
  const lost = Object.keys(env).filter((name) => env[name] !== undefined && isLostInSh(name));
  const restores = lost.length > 0 && !command[0].includes('=');
  const prefix = restores ? ['/usr/bin/env', '--', ...lost.map((name) => `${name}=${env[name]}`)] : [];
  const open =
    first === undefined ? ': <>"$0"' : [`exec ${first}<>"$0"`, ...others.map((fd) => `${fd}>&${first}`)].join(' ');
  const script = `${open}; ${env.PWD === undefined ? 'unset PWD; ' : ''}exec "$@"`;
  return ['-c', script, ttyPath, ...prefix, ...command];
}

/** It may drop names that are not identifiers, such as those of bash's exported functions. */
function isLostInSh(name: string): boolean {
  return RESET_BY_SH.includes(name) || !/^[A-Za-z_]\w*$/.test(name) || (isLikeMacOS && LOST_ON_MACOS.test(name));
}
