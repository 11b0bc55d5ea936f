import { CELL_HEIGHT as HEIGHT, CELL_WIDTH as WIDTH } from '../../../operators/model/cell-size.js';
import type { Cell } from '../../../operators/screen/row.js';
import { runsIn } from '../../screen/runs.js';
import type { PaintedRow } from '../cell-colors.js';
import { toHex } from '../cell-colors.js';

interface Stroke {
  readonly isOn: (cell: Cell) => boolean;
  /** From the top of the cell. */
  readonly offset: number;
  readonly wavy?: boolean;
  /** Lengths on and off. A whole number of them fills a cell, so that neighbouring runs stay in step. */
  readonly dashes?: string;
}

const UNDERLINES: readonly Stroke[] = [
  { isOn: ({ underline }) => underline === 'single' || underline === 'double', offset: 16.5 },
  { isOn: ({ underline }) => underline === 'double', offset: 18.5 },
  { isOn: ({ underline }) => underline === 'curly', offset: 17, wavy: true },
  { isOn: ({ underline }) => underline === 'dotted', offset: 16.5, dashes: '1 1' },
  { isOn: ({ underline }) => underline === 'dashed', offset: 16.5, dashes: '3 2' },
];
const STRIKE: Stroke = { isOn: ({ strike }) => strike, offset: 10.5 };

/** The SVG paths of the lines under and through a row's text. */
export function decorations({ cells: all, colors, palette }: PaintedRow, y: number): string[] {
  const ofText = (cell: Cell, x: number): string => colors(cell, x).fg;
  const ofUnderline = (cell: Cell, x: number): string =>
    cell.underlineColor ? toHex(cell.underlineColor, palette) : ofText(cell, x);
  const draw = ({ isOn, offset, wavy, dashes }: Stroke, colorOf: typeof ofText): string[] =>
    runsIn(all, (cell, x) => (isOn(cell) ? colorOf(cell, x) : '')).map(({ x, key, cells }) => {
      const path = wavy
        ? `q${WIDTH / 4} -3 ${WIDTH / 2} 0t${WIDTH / 2} 0`.repeat(cells.length)
        : `h${cells.length * WIDTH}`;
      const pattern = dashes ? ` stroke-dasharray="${dashes}"` : '';
      return `<path d="M${x * WIDTH} ${y * HEIGHT + offset}${path}" fill="none" stroke="${key}"${pattern}/>`;
    });
  return [...UNDERLINES.flatMap((line) => draw(line, ofUnderline)), ...draw(STRIKE, ofText)];
}
