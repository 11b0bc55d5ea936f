import { asBuffer } from '../bytes.js';
import { Decoder } from '../escapes/decoder.js';
import type { Widths } from '../model/widths.js';
import type { Layout } from './lay-out.js';
import { textOfRows } from './restart.js';
import { TextModel } from './text-model.js';
import { TextPage } from './text-page.js';
import type { TextRow } from './text-row.js';

export interface PlainTextOptions {
  /** The terminal's height, which is how far a redraw can reach. The default is 24. */
  readonly rows?: number;
  /** The terminal's width, if known. Lines are not wrapped, but moves count a long one's rows, and stop at the edge. */
  readonly cols?: number;
  /** As for a screen. The default is `cluster`. */
  readonly widths?: Widths;
}

export interface TextReaderOptions extends PlainTextOptions {
  /** Where on a screen the output began, and each resize since, in order. The list may grow while it is read. */
  readonly layouts?: readonly Layout[];
}

/** A byte can make some hundred characters, so this bounds the text of a slice at a few MiB. */
const SLICE_BYTES = 8 * 1024;

/** Reads terminal output as a person would, and keeps track of which lines its caller has not seen yet. */
export class TextReader {
  private readonly main = new TextPage((rows, ending) => this.addFinal(rows, ending));
  private readonly model: TextModel;
  private readonly decoder: Decoder;
  private readonly layouts: readonly Layout[];
  private layoutsUsed = 0;
  private offset = 0;
  private readonly finalLines: string[] = [];
  /** The row of a line that was handed out without its end. It comes again with it, even if nothing else was added. */
  private unfinished: TextRow | undefined;

  constructor({ cols = Infinity, rows = 24, widths, layouts = [] }: TextReaderOptions = {}) {
    if (!(rows >= 1 && cols >= 1))
      throw new RangeError(`cols and rows must be 1 or more, but got ${cols} and ${rows}.`);
    this.model = new TextModel(cols, rows, widths, this.main);
    this.decoder = new Decoder(this.model);
    this.layouts = layouts;
  }

  /** Gives the text that becomes final, a slice at a time, so that no piece of it is large, whatever the input. */
  *read(bytes: Uint8Array): Generator<string> {
    const buffer = asBuffer(bytes);
    for (let at = 0; at < buffer.length; ) {
      const slice = buffer.subarray(at, at + Math.min(SLICE_BYTES, this.followLayouts()));
      at += slice.length;
      this.offset += slice.length;
      this.decoder.push(slice);
      const text = this.takeFinal();
      if (text !== '') yield text;
    }
  }

  /** Says where in the output the next bytes are, if some have been left out. */
  skipTo(offset: number): void {
    this.offset = offset;
  }

  /** Call when there is no more input, so that a character that was cut off is not lost. */
  finish(): void {
    this.decoder.tokenizer.finish();
  }

  /** The unseen lines that no redraw can reach any more. */
  takeFinal(): string {
    this.main.settle();
    return this.finalLines.splice(0).join('');
  }

  /** The unseen lines that can still change, an unfinished last one included. */
  peekOpen(): string {
    return this.model.pages
      .map((page) => {
        const lines = page.openLines();
        return lines.map((rows, index) => this.unseen(rows, index < lines.length - 1 ? '\n' : '')).join('');
      })
      .reduce((text, page) => (text === '' || text.endsWith('\n') ? text + page : `${text}\n${page}`));
  }

  takeOpen(): string {
    const text = this.peekOpen();
    for (const page of this.model.pages) {
      const rows = page.openLines().flat();
      const last = rows.at(-1);
      // An empty last line has not begun yet.
      for (const row of rows) row.changed = row === last && row.width === 0 && !row.continues;
      if (page === this.main) this.unfinished = last;
    }
    return text;
  }

  private addFinal(rows: readonly TextRow[], ending: string): void {
    const row = rows[0];
    if (rows.length === 1 && row.changed && !row.restart) this.finalLines.push(row.text, ending);
    else this.finalLines.push(this.unseen(rows, ending));
  }

  private unseen(rows: readonly TextRow[], ending: string): string {
    const isNews = rows.some((row) => row.changed || (row === this.unfinished && ending !== ''));
    const text = isNews ? textOfRows(rows) : undefined;
    return text === undefined ? '' : text + ending;
  }

  /** Returns how many bytes there are until the next. */
  private followLayouts(): number {
    for (; this.layoutsUsed < this.layouts.length; this.layoutsUsed++) {
      const layout = this.layouts[this.layoutsUsed];
      if (layout.offset > this.offset) return layout.offset - this.offset;
      this.model.layOut(layout);
    }
    return Infinity;
  }
}
