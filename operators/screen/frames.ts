import { ENGINE_FLAGS } from '../escapes/pen.js';
import type { TerminalModel } from '../terminal/terminal-model.js';
import type { Grid } from './grid.js';
import type { Row } from './row.js';
import { type History, Screen } from './screen.js';
import { extrasOfPen } from './stand-ins.js';

/** Makes the frames of a grid. Rows that have not changed are shared with the frame before. */
export class Frames {
  private lastRows: readonly Row[] = [];

  constructor(
    private readonly grid: Grid,
    private readonly model: TerminalModel,
  ) {}

  now(): Screen {
    const { grid } = this;
    const rows = grid.lines.map((line, y) => {
      const [known, row] = [this.lastRows[y], grid.rowOf(line)];
      line.row = known !== row && known?.equals(row) ? known : row;
      return line.row;
    });
    this.lastRows = rows;
    return this.frameOf()(rows);
  }

  /** The frame of this moment, for little cost unless it is called for. */
  sketch(): () => Screen {
    const { lines, painter } = this.grid;
    const kept = lines.map((line) => line.row ?? line.keep());
    const frameOf = this.frameOf();
    let screen: Screen | undefined;
    return () => {
      screen ??= frameOf(kept.map((line) => ('row' in line ? line.row(painter) : line)));
      return screen;
    };
  }

  private frameOf(): (rows: readonly Row[]) => Screen {
    const { lines, painter, scrollback } = this.grid;
    const { cursor, pen, settings } = this.model;
    const { modes, palette } = settings;
    const kept = scrollback.snapshot();
    const history: History = {
      texts: () => painter.using(() => kept().map((line) => ({ text: line.text(painter), continues: line.continues }))),
      rows: () => painter.using(() => kept().map((line) => ({ row: line.row(painter), continues: line.continues }))),
    };
    const snapshot = {
      engine: painter.name,
      continues: lines.map((line) => line.continues),
      cursor: { x: cursor.x, y: cursor.y },
      pen: [pen.flags & ENGINE_FLAGS, pen.fg, pen.bg, extrasOfPen(pen)] as const,
    };
    return (rows) => new Screen({ ...snapshot, rows }, Object.freeze(modes), history, palette);
  }
}
