import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import type { Environment } from '../../process/find-program.js';
import { ownEnvironment } from '../../pty/own-environment.js';

/** Runs a script in `/bin/sh`, beside a local shell and not in it, and gives what it has printed. */
export async function runBeside(script: string, args: string[], stdin: string, env: Environment): Promise<Buffer> {
  const child = spawn('/bin/sh', ['-c', script, 'sh', ...args], {
    env: { ...process.env, ...ownEnvironment(env) },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  // A script that refuses does not read its input.
  child.stdin.on('error', () => {}).end(stdin);
  const [output] = await Promise.all([buffer(child.stdout), once(child, 'close')]);
  return output;
}
