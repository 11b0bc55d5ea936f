/** Cuts a text to `length`, and says how much is missing. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  // A slice would keep the whole text in memory.
  return `${Buffer.from(text.slice(0, length))}… (${text.length - length} more characters)`;
}

/** Cuts the middle out, since a crash may name its cause first or last. */
export function endsOf(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${shorten(text.slice(0, -length / 2), length / 2)}\n${text.slice(-length / 2)}`;
}
