import { UnreadOutput } from '../commands/unread-output.js';
import { joinOpen, type OpenLine, type OpenPages } from './text-reader.js';

/** One reader's place in a growing text. It gives the lines that are new or were redrawn since it last took any. */
export class TextCursor {
  private readonly unread: UnreadOutput;
  /** The lines that were open at the last take. Those of the main page leave it as they become final. */
  private seen: OpenLine[][] = [];

  /** A reader that falls more than `limit` bytes behind gets the two ends, and a line that says what is missing. */
  constructor(limit: number) {
    this.unread = new UnreadOutput(limit);
  }

  /** Takes in text that has become final, and gives the part of it that is news. */
  append(final: Buffer): Buffer {
    const [seen = []] = this.seen;
    const news: Buffer[] = [];
    let start = 0;
    while (seen.length > 0 && start < final.length) {
      const end = final.indexOf('\n', start) + 1;
      const line = final.subarray(start, end || final.length);
      const isSeen = line.toString() === seen[0].text;
      if (!isSeen) news.push(line);
      if (isSeen || end > 0) seen.shift();
      start += line.length;
    }
    const bytes = start === 0 ? final : Buffer.concat([...news, final.subarray(start)]);
    this.unread.append(bytes);
    return bytes;
  }

  /** The final text that the next take will give, in pieces of whole characters. */
  peekFinal(): Uint8Array[] {
    return this.unread.peekChunks().flat();
  }

  peekOpen(open: OpenPages): string {
    const isNews = (line: OpenLine, seen?: OpenLine): boolean => line.text !== seen?.text || line.edits !== seen.edits;
    return joinOpen(open.map((lines, page) => lines.filter((line, index) => isNews(line, this.seen[page]?.[index]))));
  }

  /** An unfinished last line is included, and comes again when it has grown or ended. */
  take(open: OpenPages): string {
    // Only the notice has carriage returns.
    const text = this.unread.takeAll().replaceAll('\r', '') + this.peekOpen(open);
    this.seen = open.map((lines) => [...lines]);
    return text;
  }
}
