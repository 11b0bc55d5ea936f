// What is typed at another shell to enter it. The answers are marks that have `token` for their nonce.

import { compactScript } from '../compact-script.js';
import { bootstrap, SCRIPT_READER, scriptLines } from './far-lines.js';
import { settingsOf } from './far-scripts.js';

/**
 * One line that sh, bash, zsh and fish read alike. It puts a plain sh in the shell's place, but only if one can work
 * there. Its echo is no answer, since only printf makes the marks of it. Ctrl-U erases what was half typed.
 */
export function probeLine(token: string): string {
  const check = "sh -c 'test -t 0 && command -v stty && command -v sleep' >/dev/null";
  const answer = (step: string): string => String.raw`printf "\033]633;P;Step=${step};${token}\007"`;
  return `\x15 ${check} && ${bootstrap(answer('outer'))} || ${answer('unfit')}\n`;
}

/** For the sh that has answered the probe. */
export function entryLines(token: string): string {
  const scripts = ['far/scripts/far-print.sh', 'far/scripts/entry.sh'].map(compactScript);
  return scriptLines([...settingsOf({ token, reader: SCRIPT_READER }), ...scripts].join('\n'));
}
