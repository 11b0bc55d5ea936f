import type { Model } from '../model/model.js';
import type { Grid } from './grid.js';
import { Row } from './row.js';
import { Screen } from './screen.js';

/** Makes the frames of a grid. Rows that have not changed are shared with the frame before. */
export class Frames {
  private lastRows: readonly Row[] = [];

  constructor(
    private readonly grid: Grid,
    private readonly model: Model,
  ) {}

  now(): Screen {
    const { lines, scrollback } = this.grid;
    const { cursor, pen, settings } = this.model;
    let blank: Row | undefined;
    this.lastRows = lines.map((line, y) => {
      const known = this.lastRows[y];
      if (line.row !== known && known?.equals(line)) line.row = known;
      if (line.extent === 0) blank ??= line.row ?? Row.copyOf(line);
      line.row ??= line.extent === 0 ? (blank as Row) : Row.copyOf(line);
      return line.row;
    });
    const snapshot = {
      engine: 'builtin' as const,
      theme: settings.theme,
      rows: this.lastRows,
      continues: lines.map((line) => line.continues),
      cursor: { x: cursor.x, y: cursor.y },
      pen: [pen.flags, pen.fg, pen.bg, { underlineColor: pen.underlineColor, link: pen.link }] as const,
      scrollback: scrollback.snapshot(),
    };
    return new Screen(snapshot, settings.frozenModes(), settings.palette);
  }
}
