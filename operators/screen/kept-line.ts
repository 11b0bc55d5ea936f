import { type Cells, COVERED, putCell, Row, WIDE, WORDS } from './row.js';

/** A run of cells in one style starts with their count and flags in two bytes each, and their colours in four. */
const HEADER_BYTES = 12;
const MOST_BYTES_PER_CELL = HEADER_BYTES + 3;

let scratch = Buffer.alloc(0);
let scratchWords = new Int32Array(0);

/** A row that has scrolled off, packed as text with runs of style. As cells it would take ten times the memory. */
export class KeptLine {
  readonly cols: number;
  /** One character to a byte, since nothing else is as small as a string. */
  private readonly packed: string;
  private readonly rare: Pick<Cells, 'marks' | 'extras'> | undefined;

  constructor(
    cells: Cells,
    /** Whether a soft wrap joins it to the row above. */
    readonly continues: boolean,
  ) {
    const { words, marks, extras, extent } = cells;
    this.cols = words.length / WORDS;
    this.packed = pack(cells);
    this.rare = marks || extras ? { marks: marks?.slice(0, extent), extras: extras?.slice(0, extent) } : undefined;
  }

  row(): Row {
    return this.unpackInto(new Int32Array(this.cols * WORDS));
  }

  text(): string {
    if (scratchWords.length < this.cols * WORDS) scratchWords = new Int32Array(this.cols * WORDS);
    return this.unpackInto(scratchWords).text;
  }

  private unpackInto(words: Int32Array): Row {
    const bytes = scratch;
    const length = bytes.write(this.packed, 'latin1');
    let to = 0;
    for (let at = 0; at < length; ) {
      const flags = bytes.readUInt16LE(at + 2);
      const fg = bytes.readInt32LE(at + 4);
      const bg = bytes.readInt32LE(at + 8);
      let count = bytes.readUInt16LE(at);
      for (at += HEADER_BYTES; count > 0; count--) {
        let point = bytes[at++];
        if (point >= 0x80) point = ((point & 0x7f) << 16) | (bytes[at++] << 8) | bytes[at++];
        to = putCell(words, to, point, flags, fg, bg);
        if (flags & WIDE) to = putCell(words, to, 0, flags ^ WIDE ^ COVERED, fg, bg);
      }
    }
    return new Row(words, this.rare?.marks, this.rare?.extras, to / WORDS);
  }
}

/** A code point takes one byte if it is ASCII, and else three. A covered cell takes none. */
function pack({ words, extent }: Cells): string {
  if (scratch.length < extent * MOST_BYTES_PER_CELL) scratch = Buffer.alloc(extent * MOST_BYTES_PER_CELL);
  const bytes = scratch;
  let end = extent * WORDS;
  while (end > 0 && (words[end - 4] | words[end - 3] | words[end - 2] | words[end - 1]) === 0) end -= WORDS;
  let length = 0;
  for (let at = 0; at < end; ) {
    const header = length;
    const flags = words[at + 1];
    const fg = words[at + 2];
    const bg = words[at + 3];
    const step = flags & WIDE ? 2 * WORDS : WORDS;
    let count = 0;
    length += HEADER_BYTES;
    for (; at < end && words[at + 1] === flags && words[at + 2] === fg && words[at + 3] === bg; at += step, count++) {
      const point = words[at];
      if (point >= 0x80) {
        bytes[length++] = 0x80 | (point >> 16);
        bytes[length++] = point >> 8;
      }
      bytes[length++] = point;
    }
    putWord(bytes, header, count | (flags << 16));
    putWord(bytes, header + 4, fg);
    putWord(bytes, header + 8, bg);
  }
  return bytes.toString('latin1', 0, length);
}

function putWord(bytes: Buffer, at: number, word: number): void {
  for (let index = 0; index < 4; index++) bytes[at + index] = word >> (8 * index);
}
