/** Controls, lone surrogates, U+FFFE and U+FFFF can be in a title or on a screen, but not in XML. */
export function escapeXml(text: string): string {
  return text
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}
