import { asBuffer } from '../bytes.js';
import { Decoder } from '../escapes/decoder.js';
import type { Widths } from '../model/widths.js';
import type { Layout } from './lay-out.js';
import { textOfRows } from './restart.js';
import { TextModel } from './text-model.js';
import { TextPage } from './text-page.js';
import { editsOf, type TextRow } from './text-row.js';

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

/** A line that a redraw can still reach. Its text has its line end, unless it is unfinished. */
export interface OpenLine {
  readonly text: string;
  /** This changes whenever the line is drawn on, even with the same text. */
  readonly edits: number;
}

/** The open lines of the main page, and then those of the alternate screen while that is shown. */
export type OpenPages = readonly (readonly OpenLine[])[];

export function joinOpen(pages: OpenPages): string {
  return pages
    .map((lines) => lines.map(({ text }) => text).join(''))
    .reduce((text, page) => (text === '' || text.endsWith('\n') ? text + page : `${text}\n${page}`), '');
}

/** A byte can make some hundred characters, so this bounds the text of a slice at a few MiB. */
const SLICE_BYTES = 8 * 1024;

/** Reads terminal output as a person would. */
export class TextReader {
  private readonly main = new TextPage((rows, ending) => this.addFinal(rows, ending));
  private readonly model: TextModel;
  private readonly decoder: Decoder;
  private readonly layouts: readonly Layout[];
  private layoutsUsed = 0;
  private offset = 0;
  private readonly finalLines: string[] = [];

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

  /** Call when there is no more input. It gives the rest of the text, with any character that was cut off. */
  finish(): string {
    this.decoder.tokenizer.finish();
    return this.takeFinal() + joinOpen(this.openPages());
  }

  openPages(): OpenPages {
    return this.model.pages.map((page) =>
      page.openLines().flatMap((rows, index, lines) => {
        const text = textOfRows(rows);
        if (text === undefined) return [];
        return { text: index < lines.length - 1 ? `${text}\n` : text, edits: editsOf(rows) };
      }),
    );
  }

  /** Gives the lines that no redraw can reach any more. */
  private takeFinal(): string {
    this.main.settle();
    return this.finalLines.splice(0).join('');
  }

  private addFinal(rows: readonly TextRow[], ending: string): void {
    const text = rows.length === 1 && !rows[0].restart ? rows[0].text : textOfRows(rows);
    if (text !== undefined) this.finalLines.push(text, ending);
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
