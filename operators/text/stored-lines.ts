import { OutputBuffer } from '../commands/output-buffer.js';

const BLOCK_LINES = 256;
/** Not imported: in the CommonJS build that would be a call for each byte. */
const LF = 0x0a;

export interface Lines {
  readonly length: number;
  /** Counts from 0. It is quickest in order. */
  at(index: number): string;
}

/** A growing text, kept as bytes with an index, so that reading a line decodes only the block around it. */
export class StoredLines {
  /** This counts in all the text, also in that which is not kept. */
  lineEnds = 0;
  isAtLineStart = true;
  private readonly buffer: OutputBuffer;
  private index: LineIndex | undefined;

  constructor(readonly limit: number) {
    this.buffer = new OutputBuffer(limit);
  }

  /** It keeps no more bytes than this. */
  get bytes(): number {
    return Math.min(this.buffer.length, this.limit);
  }

  /** Gives the text as the bytes that are kept, for others to share. */
  append(text: string): Buffer {
    const bytes = Buffer.from(text);
    this.buffer.append(bytes);
    for (let at = 0; at < bytes.length; at++) if (bytes[at] === LF) this.lineEnds++;
    this.isAtLineStart = text.endsWith('\n');
    // Past the limit, the lines of the tail move.
    this.index = this.buffer.length > this.limit ? undefined : this.index?.add(bytes);
    return bytes;
  }

  /** What is kept: all of it, or its two ends and a line that says what is missing. */
  parts(): Buffer[] {
    return this.buffer.partsWithNotice();
  }

  toString(): string {
    const [head, notice = '', tail = ''] = this.parts().map(String);
    return head + notice.replaceAll('\r', '') + tail;
  }

  /** The lines so far, with `open` after them. Later text does not change it. */
  view(open: string): Lines {
    const parts = this.parts();
    const bytes = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    this.index ??= new LineIndex().add(bytes);
    const starts = [...this.index.blockStarts];
    const lastBlock = starts.length - 1;
    const lastLines = splitLines(bytes.toString('utf8', starts[lastBlock]) + open);
    let decoded = { block: -1, lines: lastLines };
    return {
      length: lastBlock * BLOCK_LINES + lastLines.length,
      at(index: number): string {
        const block = Math.floor(index / BLOCK_LINES);
        if (block >= lastBlock) return lastLines[index - lastBlock * BLOCK_LINES];
        if (block !== decoded.block)
          decoded = { block, lines: splitLines(bytes.toString('utf8', starts[block], starts[block + 1])) };
        return decoded.lines[index % BLOCK_LINES];
      },
    };
  }
}

/** Where each block of lines starts, in the bytes that it has been given. */
class LineIndex {
  readonly blockStarts = [0];
  private length = 0;
  private lines = 0;

  /** A call of `indexOf` for each line would take ten times as long, where lines are short. */
  add(bytes: Buffer): this {
    for (let at = 0; at < bytes.length; at++) {
      if (bytes[at] === LF && ++this.lines % BLOCK_LINES === 0) this.blockStarts.push(this.length + at + 1);
    }
    this.length += bytes.length;
    return this;
  }
}

function splitLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
