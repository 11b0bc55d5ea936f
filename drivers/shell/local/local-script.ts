import { type SpawnOptionsWithoutStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import type { Environment } from '../../process/find-program.js';
import { ownEnvironment } from '../../pty/own-environment.js';
import type { ScriptResult } from '../quiet-script.js';

/** Runs a POSIX script on a shell's host, and gives what it has printed. */
export type RunOnHost = (script: string, args: string[], stdin?: string) => Promise<Buffer>;

/** Runs scripts beside a local shell and not in it, so that neither waits for the other. */
export function runBeside(changes: Environment): RunOnHost {
  return async (script, args, stdin) => {
    const env = { ...process.env, ...ownEnvironment(changes) };
    return (await runLocally(script, args, stdin, { env })).output;
  };
}

export async function runLocally(
  script: string,
  args: readonly string[],
  stdin: unknown,
  options: SpawnOptionsWithoutStdio,
): Promise<ScriptResult> {
  const child = spawn('/bin/sh', ['-c', script, 'sh', ...args], options);
  // A script that refuses does not read its input.
  child.stdin.on('error', () => {}).end(stdin);
  const [output, errors, [code]] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]);
  return { exitCode: code ?? 1, output, errors };
}
