import type { CommandSetup } from './command-setup.js';
import { wrapBash } from './wrappers/posix.js';

/** Wraps a command for the far side, where the functions of far.bash stand in for pipes to the host. */
export function wrapFar(text: string, { cwd, env, stdin, onStderr }: CommandSetup): string {
  const redirections = (stdin ? ' < <({ __ptyrx_feed; } 2>/dev/null)' : '') + (onStderr ? ' 2>&38 38>&-' : '');
  return wrapBash(text, { cwd, env }, redirections, onStderr && '__ptyrx_open_stderr');
}
