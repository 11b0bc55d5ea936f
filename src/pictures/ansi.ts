import type { Cell } from '../../drivers/emulator/row.js';
import type { Color } from '../../drivers/emulator/style.js';
import type { Size } from '../../drivers/size.js';
import type { Screen } from '../../operators/emulate/screen.js';
import { toHex } from './to-hex.js';

const CODES = { bold: 1, dim: 2, italic: 3, underline: 4, inverse: 7, hidden: 8, strike: 9 } as const;

/** Draws a screen on a person's terminal, from its cells alone. A smaller view shows the rows up to the cursor's. */
export function toAnsi(screen: Screen, view: Size): string {
  const { cursor, modes } = screen;
  const top = Math.max(0, cursor.y + 1 - view.rows);
  const rows = Array.from(
    { length: Math.min(view.rows, screen.rows - top) },
    (_, y) => `\x1b[${y + 1}H\x1b[m\x1b[2K${drawRow(screen, top + y, Math.min(view.cols, screen.cols))}`,
  );
  const place = `\x1b[${cursor.y - top + 1};${cursor.x + 1}H`;
  const switches = `\x1b[?1${modes.applicationCursorKeys ? 'h' : 'l'}\x1b[?25${cursor.visible ? 'h' : 'l'}`;
  return `\x1b[?2026h${rows.join('')}\x1b[m${place}${switches}\x1b[?2026l`;
}

function drawRow(screen: Screen, y: number, cols: number): string {
  let drawn = '';
  let pen = '';
  for (let x = 0; x < cols; x++) {
    const cell = screen.cell(x, y);
    if (cell.width === 0 || x + cell.width > cols) continue;
    const next = penOf(cell, screen);
    if (next !== pen) drawn += `\x1b[0${next}m`;
    pen = next;
    drawn += cell.text.replace(/\p{Cc}/gu, '\ufffd');
    // Their terminal may measure a cluster differently.
    if (cell.width === 2 || cell.text.length > 1) drawn += `\x1b[${x + cell.width + 1}G`;
  }
  return drawn;
}

function penOf(cell: Cell, { palette }: Screen): string {
  const color = (code: number, value: Color | undefined): string =>
    value ? `;${code};2;${Buffer.from(toHex(value, palette).slice(1), 'hex').join(';')}` : '';
  const flags = Object.entries(CODES).map(([name, code]) => (cell[name as keyof typeof CODES] ? `;${code}` : ''));
  return flags.join('') + color(38, cell.fg) + color(48, cell.bg);
}
