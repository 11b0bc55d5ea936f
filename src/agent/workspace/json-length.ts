/** What a text takes inside JSON, which is never less than what it takes as it is. */
export function jsonLength(text: string): number {
  return JSON.stringify(text).length - 2;
}
