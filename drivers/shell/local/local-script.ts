import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import type { Environment } from '../../process/find-program.js';
import { ownEnvironment } from '../../pty/own-environment.js';

/** Runs a POSIX script on a shell's host, and gives what it has printed. */
export type RunOnHost = (script: string, args: string[], stdin?: string) => Promise<Buffer>;

/** Runs scripts beside a local shell and not in it, so that neither waits for the other. */
export function runBeside(changes: Environment): RunOnHost {
  return async (script, args, stdin) => {
    const env = { ...process.env, ...ownEnvironment(changes) };
    const child = spawn('/bin/sh', ['-c', script, 'sh', ...args], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    // A script that refuses does not read its input.
    child.stdin.on('error', () => {}).end(stdin);
    const [output] = await Promise.all([buffer(child.stdout), once(child, 'close')]);
    return output;
  };
}
