import type { Cell } from '../../operators/screen/row.js';

/** Neighbouring cells of a row, from column `x`. */
export interface CellRun {
  readonly x: number;
  readonly key: string;
  readonly cells: Cell[];
}

/** Groups a row's cells by `keyOf`. Those with an empty key are left out. */
export function runsIn(cells: readonly Cell[], keyOf: (cell: Cell, x: number) => string): CellRun[] {
  const runs: CellRun[] = [];
  for (const [x, cell] of cells.entries()) {
    const key = keyOf(cell, x);
    if (runs.at(-1)?.key === key) runs.at(-1)?.cells.push(cell);
    else runs.push({ x, key, cells: [cell] });
  }
  return runs.filter(({ key }) => key !== '');
}
