// How text travels to a shell that shares nothing with us but the terminal.

/** With its wrapping, a line must fit the 1,024 bytes that a terminal on macOS takes. */
export const LINE_LENGTH = 900;

/**
 * If the far shell has died unnoticed, another may read our lines. In sh, bash and zsh each expands to nothing, and fish
 * does not parse it. The space keeps it out of many histories.
 */
export function line(word: string): string {
  return ` \${ptyrx+${word}}\n`;
}

/** Asks for a sign of life. */
export const PING = line('ping');

/** The line feed ends whatever unread input comes before. */
export function word(text: string): string {
  return `\n${line(text)}`;
}

/** Escapes bytes for `printf %b`, leaving nothing that a terminal, a shell or ssh's `~` would act on. */
export function toLines(text: string | Uint8Array, key = 'data'): string[] {
  const escaped = Buffer.from(text)
    .toString('latin1')
    .replace(/[^#-z]|['\\`$;&<>()+]/g, (byte) => `\\0${byte.charCodeAt(0).toString(8).padStart(3, '0')}`);
  const lines: string[] = [];
  for (let at = 0; at < escaped.length; ) {
    // No escape is split, so that each line can be decoded alone.
    const part = escaped.slice(at, at + LINE_LENGTH).replace(/\\.{0,3}$/, '');
    lines.push(line(`${key}=${part}`));
    at += part.length;
  }
  return lines;
}

/** What prints the script that `scriptLines` has sent. It passes over all other input. */
export const SCRIPT_READER =
  'while read -r l; do case $l in (*+script=*) l=${l#*=}; printf %b "${l%?}";; (*+script-end?) break;; esac; done';

export function scriptLines(script: string): string {
  return `\n${toLines(script, 'script').join('')}${line('script-end')}`;
}

/**
 * Puts a plain sh in a shell's place, which switches the echo off, runs `announcement`, and then runs the script that it
 * is sent. sh, bash, zsh and fish read it alike.
 */
export function bootstrap(announcement: string): string {
  return `exec sh -c '__ptyrx_tty_before=$(stty -g); stty -echo; ${announcement}; eval "$(${SCRIPT_READER})"'`;
}
