import type { Size } from '../screen/geometry.js';
import { Row } from '../screen/row.js';
import type { Snapshot } from '../screen/screen.js';
import { Scrollback } from '../screen/scrollback.js';
import type { EngineChoice } from './choose-engine.js';
import type { Engine } from './engine.js';
import { resize } from './resize.js';

/** An engine with its size and scrollback. It takes guarded input only, and must not be used after `dispose()`. */
export class EngineScreen {
  readonly scrollback: Scrollback;
  private readonly engine: Engine;
  private rows: Row[] = [];

  constructor(
    choice: EngineChoice,
    private size: Size,
    scrollback: number,
  ) {
    this.scrollback = new Scrollback(scrollback);
    this.engine = choice.create(size, this.scrollback);
    this.reset();
  }

  write(bytes: Uint8Array, lastGlyph?: number): void {
    this.engine.write(bytes, lastGlyph);
  }

  combine(mark: string): void {
    this.engine.combine(mark);
  }

  /** Writes a query, and returns the engine's answer, which may be empty. */
  ask(query: Uint8Array): Uint8Array {
    this.engine.write(query);
    return this.engine.takeReplies();
  }

  resize(size: Size, onAlternateScreen: boolean): void {
    resize(this.engine, this.size, size, onAlternateScreen, this.scrollback);
    this.size = size;
    this.rows = [];
  }

  reset(): void {
    // libvterm's reset stays on the alternate screen, and until a cursor is saved it restores a black pen.
    // That of xterm.js keeps the new-line mode.
    this.engine.write(Buffer.from('\x1b[?1047l\x1bc\x1b[20l\x1b7'));
    this.engine.setContinues(0, false);
    this.scrollback.clear();
  }

  /** Rows that have not changed are shared with the previous snapshot. */
  snapshot(): Snapshot {
    const { engine } = this;
    const { start, end } = engine.takeDamage();
    const previous: readonly (Row | undefined)[] = this.rows;
    this.rows = Array.from({ length: this.size.rows }, (_, y) => {
      const known = previous[y];
      if (known && (y < start || y >= end)) return known;
      const row = engine.row(y);
      return known?.equals(row) ? known : Row.copyOf(row);
    });
    return {
      engine: engine.name,
      rows: this.rows,
      continues: this.rows.map((_, y) => engine.continues(y)),
      cursor: engine.cursor(),
      pen: engine.pen(),
      scrollback: this.scrollback.snapshot(),
    };
  }

  dispose(): void {
    this.engine.dispose();
  }
}
