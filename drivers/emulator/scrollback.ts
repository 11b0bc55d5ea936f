export interface TextRow {
  readonly text: string;
  /** Whether a soft wrap joins it to the row above. */
  readonly continues: boolean;
}

/** The last `limit` rows that have scrolled off the screen, as text. */
export class Scrollback {
  private rows: TextRow[] = [];

  constructor(readonly limit: number) {}

  push(row: TextRow): void {
    if (this.limit === 0) return;
    if (this.rows.length >= 2 * this.limit) this.rows = this.rows.slice(-this.limit);
    this.rows.push(row);
  }

  clear(): void {
    this.rows = [];
  }

  /** Costs nothing until it is called: an array is only ever appended to or replaced, so its past is fixed. */
  snapshot(): () => readonly TextRow[] {
    const { rows, limit } = this;
    const end = rows.length;
    return () => rows.slice(Math.max(0, end - limit), end);
  }
}
