import { type Restart, TextRow } from './text-row.js';

/** Begins the line of these rows again, on the last of them. */
export function restartLine(rows: readonly TextRow[]): void {
  const holder = rows[rows.length - 1];
  let restart = restartOf(holder);
  if (!restart) {
    restart = { line: new TextRow(), holder, offset: 0, end: 0, isUndone: false };
    for (const row of rows) {
      restart.line.paste(restart.line.width, row);
      row.restart = restart;
    }
  }
  // The program has erased the row before it returned, and means the whole line by that.
  if (holder.width === 0) restart.line.erase(0, Infinity);
  restart.holder = holder;
  restart.offset = 0;
}

export function restartOf({ restart }: TextRow): Restart | undefined {
  return restart?.isUndone ? undefined : restart;
}

/** The text of the rows of one line, or nothing if a restart elsewhere has taken the place of them all. */
export function textOfRows(rows: readonly TextRow[]): string | undefined {
  let text: string | undefined;
  for (const row of rows) {
    const restart = restartOf(row);
    if (!restart) text = (text ?? '') + row.text;
    else if (restart.holder === row) text = (text ?? '') + restart.line.text;
  }
  return text;
}
