export interface Size {
  readonly cols: number;
  readonly rows: number;
}

export const MAX_SIDE = 1000;

/** Fills in 80x24, and throws a `RangeError` for a size outside the limits. */
export function checkedSize({ cols = 80, rows = 24 }: Partial<Size>): Size {
  // A wide character crashes libvterm on a screen of one column.
  checkSide('cols', cols, 2);
  checkSide('rows', rows, 1);
  return { cols, rows };
}

/** Reads `COLSxROWS`, as the executables and the protocol take it. */
export function parseSize(text: string): Size {
  const match = /^(\d+)x(\d+)$/.exec(text);
  if (!match) throw new RangeError(`A size is written COLSxROWS, such as 80x24, but got ${JSON.stringify(text)}.`);
  return checkedSize({ cols: Number(match[1]), rows: Number(match[2]) });
}

function checkSide(name: string, value: number, least: number): void {
  if (Number.isInteger(value) && value >= least && value <= MAX_SIDE) return;
  throw new RangeError(`${name} must be a whole number from ${least} to ${MAX_SIDE}, but got ${value}.`);
}
