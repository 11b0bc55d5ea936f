import type { DrawnRun } from '../page-data.js';
import { type Picture, rows } from './data.js';
import { byId, element, reveal } from './dom.js';

const [glass, screen] = [byId('glass'), byId('screen')];

export function drawScreen(picture: Picture | undefined): void {
  byId('size').textContent = picture ? `${picture.cols} × ${picture.rows.length}` : '';
  glass.style.background = picture?.backdrop ?? '';
  if (!picture) {
    screen.replaceChildren(element('p', 'absent', 'The trace has no screen for this moment.'));
    return;
  }
  screen.style.width = `${picture.cols}ch`;
  screen.replaceChildren(...picture.rows.map((number, y) => drawRow(rows[number], y < picture.rows.length - 1)));
  if (!picture.thinCursor) return;
  const { x, y, shape, color } = picture.thinCursor;
  Object.assign(screen.children[y].appendChild(element('i', `cursor-${shape}`)).style, { left: `${x}ch`, color });
}

function drawRow(runs: readonly DrawnRun[], hasLineEnd: boolean): HTMLElement {
  const row = element('div', 'row');
  for (const [columns, text, color, background = '', classes = ''] of runs)
    Object.assign(row.appendChild(element('span', classes, text)).style, { width: `${columns}ch`, color, background });
  if (hasLineEnd) row.append('\n');
  return row;
}

export function revealCursor({ cursorRow }: Picture): void {
  const row = screen.children[cursorRow];
  if (row) reveal(row, glass);
}

export function selectScreen(): void {
  getSelection()?.selectAllChildren(screen);
}

/** Each browser has its own rules for copying boxes as lines, but the text of a range is the same in all. */
export function copyExactly(event: ClipboardEvent): void {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!range || range.collapsed || !glass.contains(range.commonAncestorContainer)) return;
  event.clipboardData?.setData('text/plain', range.toString());
  event.preventDefault();
}
