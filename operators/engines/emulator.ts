import { chooseEngine } from '../../drivers/emulator/choose-engine.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import type { Row } from '../screen/row.js';
import type { PackedStyle } from '../screen/style.js';
import type { Engine, EngineName, Position } from './engine.js';
import { resize } from './resize.js';

export { checkedSize, type Size };

export interface EmulatorOptions extends Partial<Size> {
  /** How many rows that scroll off the top are kept. The default is 1,000. */
  readonly scrollback?: number;
  /** The default is PTYRX_ENGINE, else libvterm where it is found, else the embedded one. */
  readonly engine?: EngineName;
}

/** What an emulator showed at one moment. It does not depend on the emulator. */
export interface Snapshot {
  readonly engine: EngineName;
  readonly rows: readonly Row[];
  readonly continues: readonly boolean[];
  readonly cursor: Position;
  readonly pen: PackedStyle;
}

const MAX_SCROLLBACK = 1_000_000;

/** Fills in the defaults, and throws a `RangeError` for a value outside the limits. */
export function checkedDimensions({ scrollback = 1000, ...size }: EmulatorOptions): Size & { scrollback: number } {
  if (!Number.isInteger(scrollback) || scrollback < 0 || scrollback > MAX_SCROLLBACK) {
    throw new RangeError(`scrollback must be a whole number from 0 to ${MAX_SCROLLBACK}, but got ${scrollback}.`);
  }
  return { ...checkedSize(size), scrollback };
}

/** An engine that holds a whole screen. It takes guarded input only, and must not be used after `dispose()`. */
export class Emulator {
  private readonly engine: Engine;
  private size: Size;
  private rows: Row[] = [];

  constructor(options: EmulatorOptions) {
    const size = checkedSize(options);
    this.size = size;
    this.engine = chooseEngine(options.engine).create(size);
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
    resize(this.engine, this.size, size, onAlternateScreen);
    this.size = size;
    this.rows = [];
  }

  reset(): void {
    // libvterm's reset stays on the alternate screen, and until a cursor is saved it restores a black pen.
    // That of xterm.js keeps the new-line mode.
    this.engine.write(Buffer.from('\x1b[?1047l\x1bc\x1b[20l\x1b7'));
    this.engine.setContinues(0, false);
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
      return known?.equals(row) ? known : row.copy();
    });
    return {
      engine: engine.name,
      rows: this.rows,
      continues: this.rows.map((_, y) => engine.continues(y)),
      cursor: engine.cursor(),
      pen: engine.pen(),
    };
  }

  dispose(): void {
    this.engine.dispose();
  }
}
