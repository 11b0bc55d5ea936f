import type { CommandSetup } from '../command-setup.js';
import { NO_NOTICES, wrapBash } from '../dialects/bash/wrapper.js';
import type { Dialect } from '../dialects/dialect.js';
import { wrapSh } from '../dialects/sh/wrapper.js';

const NO_PIPES = 'ptyrx: stdin, stderr and tty need bash on a far side without /proc, so the command was not run.';

/** Wraps a command for the far side, where the functions of far.bash or far-plain.sh stand in for pipes to the host. */
export function wrapFar(
  { isPlain }: Dialect,
  text: string,
  { cwd, env, stdin, onStderr, isPiped }: CommandSetup,
): string {
  const [input, errors, output] = isPlain ? [' <&6 6<&-', 7, 8] : [' < <({ __ptyrx_feed; } 2>/dev/null)', 38, 39];
  const redirections = [
    stdin ? input : isPiped && ' </dev/null',
    isPiped && ` >&${output} 2>&${output} ${output}>&-`,
    onStderr && ` 2>&${errors} ${errors}>&-`,
  ]
    .filter(Boolean)
    .join('');
  const opening = [isPlain && stdin && 'stdin', onStderr && 'stderr', isPiped && 'pipe']
    .flatMap((stream) => (stream ? [`__ptyrx_open_${stream}`] : []))
    .join(isPlain ? ' && ' : '; ');
  if (!isPlain)
    return wrapBash(text, { cwd, env }, redirections, isPiped ? `${opening}; ${NO_NOTICES}` : opening || undefined);
  const run = wrapSh(text, { cwd, env }, redirections);
  return opening ? `if { ${opening}; } 2>/dev/null; then ${run}; else \\command echo '${NO_PIPES}'; ! :; fi` : run;
}
