import type { CommandSetup } from '../command-setup.js';
import { NO_NOTICES, wrapBash } from '../dialects/bash/wrapper.js';
import type { Dialect } from '../dialects/dialect.js';
import { wrapSh } from '../dialects/sh/wrapper.js';

/** The streams that the far shell opens before it starts the command. */
export function streamsOf({ stdin, onStderr, isPiped }: CommandSetup): string {
  return [stdin && 'stdin', onStderr && 'stderr', isPiped && 'pipe'].filter(Boolean).join();
}

/** Wraps a command for the far side, where the functions of far.bash or far-plain.sh stand in for pipes to the host. */
export function wrapFar(
  { isPlain }: Dialect,
  text: string,
  { cwd, env, stdin, onStderr, isPiped }: CommandSetup,
): string {
  const [input, errors, output] = isPlain ? [6, 7, 8] : [36, 38, 39];
  // In a function, bash's `exit` runs our trap with these redirections still in force, and that needs the pipes.
  const closing = (fd: number): string => (!isPlain && /\b(exit|exec)\b/.test(text) ? '' : ` ${fd}>&-`);
  const redirections = [
    stdin ? ` <&${input} ${input}<&-` : isPiped && ' </dev/null',
    isPiped && ` >&${output} 2>&${output}${closing(output)}`,
    onStderr && ` 2>&${errors}${closing(errors)}`,
  ]
    .filter(Boolean)
    .join('');
  if (isPlain) return wrapSh(text, { cwd, env }, redirections);
  const steps = [
    isPiped ? NO_NOTICES : '((1))',
    ...((isPiped || onStderr) && execsProgram(text) ? ['[[ -o posix ]] || __ptyrx_outlast_exec'] : []),
  ];
  return wrapBash(text, { cwd, env }, redirections, steps.join('; '));
}

/** Whether `exec` is there, and always with a program. A function in its place cannot make a redirection last. */
function execsProgram(text: string): boolean {
  const uses = [...text.matchAll(/(?:^|[;&|(){'"]|\b(?:then|else|do)\s)\s*(?:\w+=\S*\s+)*exec\s+(\S+)/gm)];
  return uses.length > 0 && uses.every(([, word]) => !/^(\d*|&|\{\w+\})[<>]/.test(word));
}
