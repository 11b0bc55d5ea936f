const MAX_ECHO_CHARACTERS = 4096;
/** Ends an escape sequence that earlier output has left open. */
export const CANCEL = '\x18';

/** A command as it would look if it had been typed. Its control characters are shown, and never obeyed. */
export function echoOf(text: string): string {
  const shown = text.length > MAX_ECHO_CHARACTERS ? `${text.slice(0, MAX_ECHO_CHARACTERS)}…` : text;
  return `${showControls(shown).replace(/\n$/, '').replaceAll('\n', '\r\n')}\r\n`;
}

/** In caret notation, apart from tabs and line feeds. */
export function showControls(text: string): string {
  return text
    .replace(/[\0-\x08\x0b-\x1f\x7f]/g, (control) => `^${String.fromCharCode(control.charCodeAt(0) ^ 0x40)}`)
    .replace(/[\x80-\x9f]/g, '\ufffd');
}
