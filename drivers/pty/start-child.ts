import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { SpawnError } from '../errors.js';
import type { Environment } from '../process/find-program.js';

const RESET_BY_SH = ['IFS', 'OPTIND', 'PPID'];

export interface ChildOptions {
  readonly cwd: string;
  readonly env: Environment;
  readonly descriptors: readonly number[];
}

/**
 * Starts a program as the leader of a new session on the terminal at `ttyPath`. Node cannot give a child a controlling
 * terminal, but a session leader gets the first one it opens: so `/bin/sh` opens it, and then becomes the program.
 */
export function startChild(
  ttyPath: string,
  command: readonly string[],
  { cwd, env, descriptors }: ChildOptions,
): ChildProcess & { pid: number } {
  // sh adds PWD, resets a few variables, and may drop names that are not identifiers, such as bash's exported functions.
  const isOdd = (name: string): boolean => RESET_BY_SH.includes(name) || !/^[A-Za-z_]\w*$/.test(name);
  const oddNames = Object.keys(env).filter((name) => env[name] !== undefined && isOdd(name));
  const restoreOddNames = oddNames.length > 0 && !command[0].includes('=');
  const prefix = restoreOddNames ? ['/usr/bin/env', '--', ...oddNames.map((name) => `${name}=${env[name]}`)] : [];
  const script = `exec 0<>"$0" 1>&0 2>&0; ${env.PWD === undefined ? 'unset PWD; ' : ''}exec "$@"`;
  const stdio: StdioOptions = Array.from({ length: Math.max(2, ...descriptors) + 1 }, (_, fd) =>
    descriptors.includes(fd) ? fd : 'ignore',
  );

  let cause: unknown;
  try {
    const child = spawn('/bin/sh', ['-c', script, ttyPath, ...prefix, ...command], { cwd, env, stdio, detached: true });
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
