// What is typed at another shell to enter it. The answers are marks that have `token` for their nonce.
import { BASH } from './dialects/bash.js';
import { typeScript } from './far-lines.js';
import { readScript } from './read-script.js';

const ARGUMENTS = BASH.launch('', { rc: false }).args.join(' ');

/**
 * One line that sh, bash, zsh and fish read alike. It puts a plain bash in the shell's place, but only if one can work
 * there. Its echo is no answer, since only a prompt or printf makes the marks of it. Ctrl-U erases what was half typed.
 */
export function probeLine(token: string): string {
  const check = "sh -c 'test -t 0 && command -v bash && command -v stty' >/dev/null";
  const bash = String.raw`exec env PS1='\e]633;P;Step=outer;${token}\a$ ' HISTFILE=/dev/null PROMPT_COMMAND= bash ${ARGUMENTS}`;
  const otherwise = String.raw`printf '\033]633;P;Step=unfit;${token}\007'`;
  return `\x15 ${check} && ${bash} || ${otherwise}\n`;
}

/** For the bash that has answered the probe. */
export function entryLines(token: string): string {
  const settings = [BASH.assign('__ptyrx_token', token), BASH.assign('__ptyrx_arguments', ARGUMENTS)];
  return typeScript([...settings, readScript('far-jobs.sh'), readScript('entry.sh')].join('\n'));
}
