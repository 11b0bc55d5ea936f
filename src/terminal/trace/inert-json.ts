/** JSON that can stand in a `<script>`, and in which nothing even looks like a tag or an attribute. */
export function toInertJson(value: unknown): string {
  return JSON.stringify(value).replace(/[<>=]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
}
