import type { CommandSetup } from './command-setup.js';
import { wrapBash } from './wrappers/posix.js';

/** Wraps a command for the far side, where the functions of far.bash stand in for pipes to the host. */
export function wrapFar(text: string, { cwd, env, stdin, onStderr, isPiped }: CommandSetup): string {
  const redirections = [
    stdin ? ' < <({ __ptyrx_feed; } 2>/dev/null)' : isPiped && ' </dev/null',
    isPiped && ' >&39 2>&39 39>&-',
    onStderr && ' 2>&38 38>&-',
  ];
  const before = ['((1))', onStderr && '__ptyrx_open_stderr', isPiped && '__ptyrx_open_pipe'];
  return wrapBash(text, { cwd, env }, redirections.filter(Boolean).join(''), before.filter(Boolean).join('; '));
}
