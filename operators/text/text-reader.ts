import { asBuffer, BS, CR, LF, TAB } from '../bytes.js';
import { Charsets } from '../escapes/charsets.js';
import type { ControlSequence } from '../escapes/control-sequence.js';
import { type TokenHandler, Tokenizer } from '../escapes/tokenizer.js';
import type { TextLine } from './text-line.js';
import { TextPage } from './text-page.js';

export interface PlainTextOptions {
  /** How many lines a redraw can reach. The default is 24. */
  readonly rows?: number;
  /** The terminal's width, if known. Lines are not wrapped, but a cursor move over a long one is counted in rows. */
  readonly cols?: number;
}

/** A byte can make some hundred characters, so this bounds the text of a slice at a few MiB. */
const SLICE_BYTES = 8 * 1024;
const ALTERNATE_SCREEN_MODES = [47, 1047, 1049];

/** Reads terminal output as a person would, and keeps track of which lines its caller has not seen yet. */
export class TextReader implements TokenHandler {
  private readonly tokenizer = new Tokenizer(this);
  private readonly charsets = new Charsets();
  private readonly primary: TextPage;
  private page: TextPage;
  private readonly finalLines: string[] = [];
  private final = '';
  /** Handed out without its end. It comes again with it, even if nothing else was added. */
  private unfinished: TextLine | undefined;
  private chunkText: string | undefined;

  constructor({ cols = Infinity, rows = 24 }: PlainTextOptions = {}) {
    if (!(rows >= 1 && cols >= 1))
      throw new RangeError(`cols and rows must be 1 or more, but got ${cols} and ${rows}.`);
    this.primary = new TextPage(cols, rows, (line, ending) => {
      if (line.changed || (line === this.unfinished && ending !== '')) this.finalLines.push(line.text, ending);
    });
    this.page = this.primary;
  }

  push(bytes: Uint8Array): void {
    const buffer = asBuffer(bytes);
    for (let at = 0; at < buffer.length; at += SLICE_BYTES) {
      this.chunkText = undefined;
      this.tokenizer.push(buffer.length > SLICE_BYTES ? buffer.subarray(at, at + SLICE_BYTES) : buffer);
      // Joined early, so that a large input does not leave millions of small strings to the garbage collector.
      if (this.finalLines.length > 0) this.final += this.finalLines.splice(0).join('');
    }
  }

  /** `push` and `takeFinal`, a slice at a time, so that no piece of text is large, whatever the input. */
  *read(bytes: Uint8Array): Generator<string> {
    const buffer = asBuffer(bytes);
    for (let at = 0; at < buffer.length; at += SLICE_BYTES) {
      this.push(buffer.subarray(at, at + SLICE_BYTES));
      const text = this.takeFinal();
      if (text !== '') yield text;
    }
  }

  /** Call when there is no more input, so that a character that was cut off is not lost. */
  finish(): void {
    this.tokenizer.finish();
  }

  /** The unseen lines that no redraw can reach any more. */
  takeFinal(): string {
    const text = this.final + this.finalLines.splice(0).join('');
    this.final = '';
    return text;
  }

  /** The unseen lines that can still change, an unfinished last one included. */
  peekOpen(): string {
    if (this.unfinished && this.unfinished !== this.primary.usedLines().at(-1)) this.unfinished.changed = true;
    return this.openPages()
      .map((lines) =>
        lines.map((line, y) => (line.changed ? line.text + (y < lines.length - 1 ? '\n' : '') : '')).join(''),
      )
      .reduce((text, page) => (text === '' || text.endsWith('\n') ? text + page : `${text}\n${page}`));
  }

  takeOpen(): string {
    const text = this.peekOpen();
    for (const lines of this.openPages()) {
      // An empty last line has not begun yet.
      for (const line of lines) line.changed = line === lines.at(-1) && line.width === 0;
    }
    this.unfinished = this.primary.usedLines().at(-1);
    return text;
  }

  ascii(bytes: Buffer, start: number, end: number): void {
    for (; start < end && !this.charsets.isPlain; start++)
      this.page.writeCharacter(this.charsets.translate(bytes[start]));
    if (start === end) return;
    // Slicing one string is several times faster than decoding each run.
    this.chunkText ??= bytes.toString('latin1');
    this.page.writeAscii(this.chunkText.slice(start, end));
  }

  character(codePoint: number): void {
    this.page.writeCharacter(codePoint);
  }

  control(byte: number): void {
    if (byte === CR) this.page.carriageReturn();
    else if (byte >= LF && byte < CR) this.page.lineFeed();
    else if (byte === TAB) this.page.tab();
    else if (byte === BS) this.page.moveColumns(-1);
    else if (byte === 14 || byte === 15) this.charsets.shift(15 - byte, false);
  }

  escape(name: string): void {
    if (name === 'D' || name === 'E') this.page.lineFeed();
    else if (name === 'M') this.page.moveRows(-1);
    else if (name === '7') this.page.saveCursor();
    else if (name === '8') this.page.restoreCursor();
    else if (name === 'c') this.clear();
    else if ('()*+'.includes(name[0])) this.charsets.designate('()*+'.indexOf(name[0]), name.slice(1));
  }

  csi(sequence: ControlSequence): void {
    const { page } = this;
    const { name } = sequence;
    const count = sequence.get(0, 1);
    const mode = sequence.get(0, 0);
    if (name === 'm') return;
    if (name === 'A' || name === 'F') page.moveRows(-count);
    else if (name === 'B' || name === 'E') page.moveRows(count);
    else if (name === 'C' || name === 'D') page.moveColumns(name === 'C' ? count : -count);
    else if (name === 'G' || name === '`') page.moveToColumn(count - 1);
    else if (name === 'H' || name === 'f' || name === 'd') page.moveToRow(count - 1);
    else if (name === 'K' && mode <= 2) page.eraseInLine(mode);
    else if (name === 'J' && mode <= 2) page.eraseInPage(mode);
    else if (name === 'X') page.eraseCharacters(count);
    else if (name === '@' || name === 'P') page.shiftCharacters(name === '@' ? count : -count);
    else if (name === 'L' || name === 'M') page.shiftLines(name === 'L' ? count : -count);
    else if (name === 'b') page.repeat(count);
    else if (name === 's') page.saveCursor();
    else if (name === 'u') page.restoreCursor();
    else if (name === '?h' || name === '?l') this.setModes(sequence, name === '?h');

    if (name === 'E' || name === 'F') page.moveToColumn(0);
    else if (name === 'H' || name === 'f') page.moveToColumn(sequence.get(1, 1) - 1);
  }

  string(): void {}

  /** What a full-screen program drew is gone when it leaves, as it is for a person. */
  private setModes({ values, count }: ControlSequence, on: boolean): void {
    if (!values.subarray(0, count).some((mode) => ALTERNATE_SCREEN_MODES.includes(mode))) return;
    this.page = on ? new TextPage(this.primary.cols, this.primary.rows, () => {}) : this.primary;
  }

  private clear(): void {
    this.page = this.primary;
    this.page.moveToRow(0);
    this.page.moveToColumn(0);
    this.page.eraseInPage(0);
  }

  private openPages(): TextLine[][] {
    return [...new Set([this.primary, this.page])].map((page) => page.usedLines());
  }
}
