// How text travels to a bash that shares nothing with us but the terminal.
import { RUN_SCRIPT } from './dialects/bash.js';

/** With its wrapping, a line must fit the 1,024 bytes that a terminal on macOS takes. */
const LINE_LENGTH = 900;

/** What makes a bash at a prompt without echo run a script. */
export function typeScript(script: string): string {
  return (
    `PS1= __ptyrx_script=\n${toLines(script, (line) => `__ptyrx_script+='${line}'`)}` +
    `stty echo; builtin printf -v __ptyrx_script %b "$__ptyrx_script"; ${RUN_SCRIPT}\n`
  );
}

/** The line feeds end whatever unread input comes before. */
export function go(ticket: string): string {
  return `\n\nptyrx-go-${ticket}\n`;
}

/**
 * Escapes text for `printf %b`, leaving nothing that a terminal, a shell or ssh's `~` would act on. If the far shell has
 * died unnoticed, another may read these lines, and the `#` before each keeps it from running them.
 */
export function toLines(text: string | Uint8Array, wrap = (line: string): string => `#${line}`): string {
  const escaped = Buffer.from(text)
    .toString('latin1')
    .replace(/[^ -}]|['"\\`$;&|<>()!]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);
  let lines = '';
  for (let at = 0; at < escaped.length; ) {
    // No escape is split, so that each line can be decoded alone.
    const line = escaped.slice(at, at + LINE_LENGTH).replace(/\\.{0,2}$/, '');
    lines += `${wrap(line)}\n`;
    at += line.length;
  }
  return lines;
}
