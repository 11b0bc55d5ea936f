import { Decoder } from '../escapes/decoder.js';
import { Pen } from '../escapes/pen.js';
import { Model } from '../model/model.js';
import { Shortcut } from '../model/shortcut.js';
import { Grid } from './grid.js';
import type { KeptLine } from './kept-line.js';
import type { ModelOptions } from './model-options.js';
import { type KeptLog, Scrollback } from './scrollback.js';

/** Whole lines of plain output that have scrolled off unseen. They stay as bytes until someone reads the scrollback. */
export class UnreadLog implements KeptLog {
  private content: Buffer | readonly KeptLine[];
  private readonly pen: Pen;

  constructor(
    bytes: Buffer,
    readonly leastRows: number,
    penBefore: Pen,
    private readonly cols: number,
    private readonly options: ModelOptions,
  ) {
    this.content = bytes;
    this.pen = new Pen().copyFrom(penBefore);
  }

  lines(): readonly KeptLine[] {
    if (this.content instanceof Uint8Array) this.content = this.layOut(this.content);
    return this.content;
  }

  /** Plain output stays in its row until that scrolls, so a terminal of one row makes the same rows as any other. */
  private layOut(bytes: Buffer): readonly KeptLine[] {
    const size = { cols: this.cols, rows: 1 };
    const scrollback = new Scrollback(Number.MAX_SAFE_INTEGER);
    const model = new Model(size, new Grid(size, scrollback), this.options);
    model.pen.copyFrom(this.pen);
    model.eraseInLine(2, false);
    new Decoder(model).push(bytes, new Shortcut(model));
    return scrollback.snapshot()();
  }
}
