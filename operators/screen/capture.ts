import type { CursorShape, Modes } from '../model/modes.js';
import type { Cursor } from './cursor.js';
import type { Cell, Row } from './row.js';
import type { Style } from './style.js';

/** In all of these, a key that would be false or the default is absent. */
export interface CapturedStyle {
  fg?: string;
  bg?: string;
  bold?: true;
  italic?: true;
  blink?: true;
  inverse?: true;
  strike?: true;
  underline?: true;
  double_underline?: true;
  curly_underline?: true;
}

export interface CapturedCell extends CapturedStyle {
  x: number;
  y: number;
  t: string;
  cleared?: true;
  width?: 2;
}

/** The vtermdriver protocol's reply to `capture:img`. */
export interface CapturedImage {
  version: 0;
  width: number;
  height: number;
  lines?: Record<number, { soft_wrapped: true }>;
  cells: CapturedCell[];
}

export interface CapturedState {
  cursor_column: number;
  cursor_row: number;
  cursor_blink: boolean;
  cursor_shape: CursorShape;
  cursor_visible?: false;
  alternate_screen?: true;
  inverse_screen?: true;
  mouse_mode?: 'clicks' | 'drag' | 'movement';
  title?: string;
  icon_title?: string;
  current_sgr_attr?: CapturedStyle;
}

/** The reply to `capture:all`. */
export type Capture = CapturedImage & CapturedState;

/** What a capture needs of a screen, beside its rows. */
interface Capturable {
  readonly cols: number;
  readonly rows: number;
  readonly cursor: Cursor;
  readonly modes: Modes;
  readonly pen: Style;
  isWrapped(y: number): boolean;
}

const UNDERLINE_KEYS = {
  single: 'underline',
  double: 'double_underline',
  curly: 'curly_underline',
  dotted: 'underline',
  dashed: 'underline',
} as const;

/** Rows are shared between frames, so a capture encodes only those that have changed or moved. */
const encodedRows = new WeakMap<Row, { y: number; json: Buffer }>();

export function capture(screen: Capturable, rows: readonly Row[]): Capture {
  return { ...captureState(screen), ...captureGrid(screen), cells: rows.flatMap(captureRow) };
}

/** The capture as JSON in ASCII, in pieces. */
export function encodeCapture(screen: Capturable, rows: readonly Row[], withState: boolean): Uint8Array[] {
  const head = asciiJson({ ...(withState && captureState(screen)), ...captureGrid(screen), cells: [] });
  let above: { row: Row; json: string } | undefined;
  const cells = rows.map((row, y) => {
    const known = encodedRows.get(row);
    if (known?.y === y) return known.json;
    const twin = above && above.row === rows[y - 1] && above.row.equals(row) ? above : undefined;
    // Blank rows come in runs. A cell's text cannot look like this key, since its quotes are escaped.
    above = { row, json: twin?.json.replaceAll(`"y":${y - 1},`, `"y":${y},`) ?? encodeRow(row, y) };
    const json = Buffer.from((y === 0 ? '' : ',') + above.json, 'latin1');
    encodedRows.set(row, { y, json });
    return json;
  });
  return [Buffer.from(head.slice(0, -2)), ...cells, Buffer.from(']}')];
}

export function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\x7f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The JSON of `captureRow` without its brackets. Neighbours mostly differ only in their text, so the rest is reused. */
function encodeRow(row: Row, y: number): string {
  let json = '';
  let rest = '';
  for (let x = 0, previous = -1; x < row.cols; previous = x, x += row.widthAt(x)) {
    if (previous < 0 || !row.areAlike(previous, x)) {
      const { x: _x, y: _y, t: _t, ...keys } = captureCell(row.cellAt(x), x, y);
      rest = Object.keys(keys).length > 0 ? `,${JSON.stringify(keys).slice(1)}` : '}';
    }
    json += `${x === 0 ? '' : ','}{"x":${x},"y":${y},"t":${row.isCleared(x) ? '" "' : asciiJson(row.textAt(x))}${rest}`;
  }
  return json;
}

function captureGrid(screen: Capturable): Omit<CapturedImage, 'cells'> {
  const grid: Omit<CapturedImage, 'cells'> = { version: 0, width: screen.cols, height: screen.rows };
  for (let y = 0; y < screen.rows; y++) {
    if (!screen.isWrapped(y)) continue;
    grid.lines ??= {};
    grid.lines[y] = { soft_wrapped: true };
  }
  return grid;
}

function captureState({ cursor, modes, pen }: Capturable): CapturedState {
  const state: CapturedState = {
    cursor_column: cursor.x,
    cursor_row: cursor.y,
    cursor_blink: cursor.blink,
    cursor_shape: cursor.shape,
  };
  if (!cursor.visible) state.cursor_visible = false;
  if (modes.alternateScreen) state.alternate_screen = true;
  if (modes.inverseScreen) state.inverse_screen = true;
  if (modes.mouse !== 'off') state.mouse_mode = modes.mouse;
  if (modes.title !== undefined) state.title = modes.title;
  if (modes.iconTitle !== undefined) state.icon_title = modes.iconTitle;
  const style = addStyle({}, pen);
  if (Object.keys(style).length > 0) state.current_sgr_attr = style;
  return state;
}

function captureRow(row: Row, y: number): CapturedCell[] {
  return row.cells.map((cell, x) => captureCell(cell, x, y)).filter((cell) => cell.t !== '');
}

function captureCell(cell: Cell, x: number, y: number): CapturedCell {
  const captured: CapturedCell = { x, y, t: cell.text };
  if (cell.cleared) captured.cleared = true;
  if (cell.width === 2) captured.width = 2;
  return addStyle(captured, cell);
}

function addStyle<Target extends CapturedStyle>(target: Target, style: Style): Target {
  if (style.fg) target.fg = style.fg;
  if (style.bg) target.bg = style.bg;
  if (style.bold) target.bold = true;
  if (style.italic) target.italic = true;
  if (style.blink) target.blink = true;
  if (style.inverse) target.inverse = true;
  if (style.strike) target.strike = true;
  if (style.underline) target[UNDERLINE_KEYS[style.underline]] = true;
  return target;
}
