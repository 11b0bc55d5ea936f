/** Cuts a text to `length`, and says how much is missing. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  // A slice would keep the whole text in memory.
  return `${Buffer.from(text.slice(0, length))}… (${text.length - length} more characters)`;
}
