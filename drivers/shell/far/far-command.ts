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
  const redirections = [
    stdin ? ` <&${input} ${input}<&-` : isPiped && ' </dev/null',
    isPiped && ` >&${output} 2>&${output} ${output}>&-`,
    onStderr && ` 2>&${errors} ${errors}>&-`,
  ]
    .filter(Boolean)
    .join('');
  if (isPlain) return wrapSh(text, { cwd, env }, redirections);
  return wrapBash(text, { cwd, env }, redirections, isPiped ? NO_NOTICES : undefined);
}
