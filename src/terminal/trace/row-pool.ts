import type { Picture } from './picture.js';

/** What a picture pays to refer to a row. */
const REFERENCE_BYTES = 8;

/** Keeps one copy of each row for as long as a picture uses it, and knows what they all weigh. */
export class RowPool {
  private readonly rows = new Map<string, { readonly row: string; uses: number }>();
  bytes = 0;

  /** Returns an equal picture that is made of the shared rows. */
  hold(picture: Picture): Picture {
    const rows = picture.rows.map((row) => {
      const held = this.rows.get(row) ?? { row, uses: 0 };
      if (held.uses++ === 0) {
        this.rows.set(row, held);
        this.bytes += Buffer.byteLength(row);
      }
      return held.row;
    });
    this.bytes += rows.length * REFERENCE_BYTES;
    return { ...picture, rows };
  }

  release({ rows }: Picture): void {
    this.bytes -= rows.length * REFERENCE_BYTES;
    for (const row of rows) {
      const held = this.rows.get(row);
      if (!held || --held.uses > 0) continue;
      this.rows.delete(row);
      this.bytes -= Buffer.byteLength(row);
    }
  }
}
