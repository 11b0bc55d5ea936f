/** Joins the lines of JSON values that were saved with indentation, so that each is one line again. */
export class IndentedJson {
  /** The lines of the value that has not ended yet. */
  private lines: string[] = [];
  private depth = 0;
  length = 0;

  get isOpen(): boolean {
    return this.lines.length > 0;
  }

  /** Returns the value that this line ends, if it ends one. A string cannot span lines, so each is scanned afresh. */
  add(line: string): string | undefined {
    let isInString = false;
    for (let at = 0; at < line.length; at++) {
      const character = line[at];
      if (character === '"') isInString = !isInString;
      else if (isInString) at += character === '\\' ? 1 : 0;
      else if (character === '{' || character === '[') this.depth++;
      else if (character === '}' || character === ']') this.depth--;
    }
    this.lines.push(line);
    this.length += line.length;
    if (this.depth > 0) return undefined;
    this.depth = this.length = 0;
    return this.lines.splice(0).join('');
  }
}
