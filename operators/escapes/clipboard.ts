// OSC 52. See "Manipulate Selection Data" in xterm's control sequences document.

/** The part of a copied text past this many bytes is dropped. */
const MAX_COPIED_BYTES = 1024 * 1024;
const PREFIX = [...Buffer.from('52;')];
/** The text in base64, and room for the names of the selections. */
export const MAX_CLIPBOARD_STRING_BYTES = Math.ceil(MAX_COPIED_BYTES / 3) * 4 + 64;

export function isClipboardString(introducer: string, content: readonly number[]): boolean {
  return introducer === ']' && PREFIX.every((byte, index) => content[index] === byte);
}

/** Gives nothing for any other OSC, or for a request to read. As in xterm, what is not base64 clears the clipboard. */
export function copiedText(content: string): string | undefined {
  const data = /^52;[^;]*;(.*)$/s.exec(content)?.[1];
  if (data === undefined || data === '?') return undefined;
  return /[^A-Za-z0-9+/=]/.test(data) ? '' : Buffer.from(data, 'base64').toString('utf8', 0, MAX_COPIED_BYTES);
}
