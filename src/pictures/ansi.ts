import type { Size } from '../../drivers/size.js';
import type { Cell } from '../../operators/screen/row.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { Color } from '../../operators/screen/style.js';
import { toHex } from './cell-colors.js';

const CODES = { bold: 1, dim: 2, italic: 3, underline: 4, inverse: 7, hidden: 8, strike: 9 } as const;

const MOUSE = { off: '', clicks: '1000', drag: '1002', movement: '1003' } as const;
const MOUSE_ENCODINGS = { x10: '', utf8: '1005', sgr: '1006', urxvt: '1015' } as const;

/** Switches off every input mode that a painter may have switched on. */
export const INPUT_MODES_OFF = '\x1b[?1;1000;1002;1003;1005;1006;1015;2004l\x1b[=0u\x1b[>4;0m';

/** Draws screens on a person's terminal, from their cells alone. A smaller view shows the rows up to the cursor's. */
export class AnsiPainter {
  private last: { screen: Screen; caption: string } | undefined;
  private drawn: string[] = [];

  constructor(
    private readonly view: Size,
    private readonly options: { readonly isReadOnly: boolean },
  ) {}

  /** What has changed since the last call. The caption gets the last row, if the screen leaves that free. */
  paint(screen: Screen, caption: string): string {
    if (screen === this.last?.screen && caption === this.last.caption) return '';
    this.last = { screen, caption };
    const { view, drawn } = this;
    const { cursor } = screen;
    const top = Math.max(0, cursor.y + 1 - view.rows);
    const contentOf = (y: number): string => {
      if (top + y < screen.rows) return drawRow(screen, top + y, Math.min(view.cols, screen.cols));
      return y === view.rows - 1 ? `\x1b[7m${withoutControls(caption.slice(0, view.cols))}` : '';
    };
    const rows = Array.from({ length: view.rows }, (_, y) => `\x1b[${y + 1}H\x1b[m\x1b[2K${contentOf(y)}`);
    this.drawn = [...rows, this.options.isReadOnly ? '' : inputModesOf(screen, top)];
    const changes = this.drawn.filter((part, index) => part !== drawn[index]).join('');
    const place = `\x1b[${cursor.y - top + 1};${cursor.x + 1}H\x1b[?25${cursor.visible ? 'h' : 'l'}`;
    return `\x1b[?2026h${changes}\x1b[m${place}\x1b[?2026l`;
  }
}

/** Has their terminal send keys as the program expects them. The mouse would miss if the view is shifted. */
function inputModesOf({ modes }: Screen, top: number): string {
  const mouse = top === 0 && modes.mouse !== 'off' ? [MOUSE[modes.mouse], MOUSE_ENCODINGS[modes.mouseEncoding]] : [];
  const on = [modes.applicationCursorKeys && '1', modes.bracketedPaste && '2004', ...mouse].filter(Boolean);
  const { keyboardFlags, modifyOtherKeys } = modes;
  const keyboard =
    (keyboardFlags ? `\x1b[=${keyboardFlags}u` : '') + (modifyOtherKeys ? `\x1b[>4;${modifyOtherKeys}m` : '');
  return INPUT_MODES_OFF + on.map((mode) => `\x1b[?${mode}h`).join('') + keyboard;
}

function withoutControls(text: string): string {
  return text.replace(/\p{Cc}/gu, '\ufffd');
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
    drawn += withoutControls(cell.text);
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
