import type { Engine, EngineName } from '../../operators/engines/engine.js';
import type { Row } from '../../operators/screen/row.js';
import type { EngineChoice } from './choose-engine.js';

/** Has an engine draw one line at a time. */
export class Painter {
  private engine: Engine | undefined;
  private blank: Row | undefined;
  private cols = 0;
  private isDisposed = false;

  constructor(private readonly choice: EngineChoice) {}

  get name(): EngineName {
    return this.choice.name;
  }

  /** `strokes` must be safe for the engine, and stay on the row. Call it within `using`. The result is immutable. */
  paint(strokes: Uint8Array, cols: number): Row {
    if (strokes.length === 0 && this.blank?.cols === cols) return this.blank;
    const row = this.engineOf(cols).paint(strokes).copy();
    if (strokes.length === 0) this.blank = row;
    return row;
  }

  /** By the engine's own table, and at least 1. */
  widthOf(codePoint: number): number {
    return this.using(() =>
      this.engineOf(this.cols || 2)
        .paint(Buffer.from(String.fromCodePoint(codePoint)))
        .widthAt(0),
    );
  }

  /** A frame outlives its emulator, so lines can be asked for after `dispose()`. An engine then lasts for one call. */
  using<T>(work: () => T): T {
    try {
      return work();
    } finally {
      if (this.isDisposed) this.free();
    }
  }

  dispose(): void {
    this.isDisposed = true;
    this.free();
  }

  private engineOf(cols: number): Engine {
    if (cols !== this.cols) this.free();
    this.cols = cols;
    this.engine ??= this.choice.create({ cols, rows: 2 });
    return this.engine;
  }

  private free(): void {
    this.engine?.dispose();
    this.engine = undefined;
  }
}
