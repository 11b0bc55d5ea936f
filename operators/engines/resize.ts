// libvterm's own resize aborts or corrupts memory in several ordinary states. So an engine is only ever resized blank:
// its pages are read out first, laid out again here, and drawn back. Both engines get the same result that way.
import type { Position, Size } from '../screen/geometry.js';
import { refill } from '../screen/refill.js';
import { crop, type Layout, type Page, type Span } from '../screen/reflow.js';
import { Row } from '../screen/row.js';
import type { Scrollback } from '../screen/scrollback.js';
import { type PackedStyle, styleSequence } from '../screen/style.js';
import type { Engine } from './engine.js';

const ENTER_ALTERNATE = '\x1b[?1047h';
const LEAVE_ALTERNATE = '\x1b[?1047l';
const SAVE_CURSOR = '\x1b7';
const RESTORE_CURSOR = '\x1b8';
const CLEAR = '\x1b[m\x1b[H\x1b[2J';
const NO_MARGINS = '\x1b[r\x1b[s';

interface Pointer {
  readonly cursor: Position;
  readonly pen: PackedStyle;
}

export function resize(engine: Engine, from: Size, to: Size, onAlternate: boolean, scrollback: Scrollback): void {
  const send = (sequences: string): void => engine.write(Buffer.from(sequences));
  const pointer = (): Pointer => ({ cursor: engine.cursor(), pen: engine.pen() });
  const place = ({ cursor, pen }: Pointer): void => send(moveTo(cursor) + styleSequence(pen));

  const active = pointer();
  send(NO_MARGINS);
  const alternate = onAlternate ? readPage(engine, from, active.cursor) : undefined;
  send((alternate ? CLEAR + LEAVE_ALTERNATE + NO_MARGINS : '') + RESTORE_CURSOR);
  const saved = pointer();
  // Under the alternate screen, the saved cursor is the one that the primary screen will get back.
  const page = readPage(engine, from, (alternate ? saved : active).cursor);
  const primary = refill(page, to, scrollback);

  send(CLEAR);
  engine.setSize(to);
  draw(engine, primary, to);
  place(alternate ? { ...saved, cursor: primary.cursor } : saved);
  send(SAVE_CURSOR);
  if (alternate) {
    send(`\x1b[m${ENTER_ALTERNATE}`);
    draw(engine, crop(alternate, to), to);
  }
  place(alternate ? active : { ...active, cursor: primary.cursor });
}

function readPage(engine: Engine, size: Size, cursor: Position): Page {
  const ys = Array.from({ length: size.rows }, (_, y) => y);
  return { rows: ys.map((y) => Row.copyOf(engine.row(y))), continues: ys.map((y) => engine.continues(y)), cursor };
}

function draw(engine: Engine, { rows }: Layout, size: Size): void {
  rows.forEach(({ spans }, y) => {
    let x = 0;
    for (const span of spans) {
      drawSpan(engine, span, { x, y });
      x += span.end - span.start;
    }
  });
  for (let y = 0; y < size.rows; y++) engine.setContinues(y, rows[y]?.continues ?? false);
}

function drawSpan(engine: Engine, { row, start, end }: Span, origin: Position): void {
  let sequences = '';
  let pen = '';
  let inPlace = false;
  for (let x = start; x < end; x += row.widthAt(x)) {
    const style = row.styleAt(x);
    if (String(style) !== pen) sequences += styleSequence(style);
    pen = String(style);
    if (!inPlace) sequences += moveTo({ x: origin.x + x - start, y: origin.y });
    const [base, ...marks] = row.textAt(x);
    // Only a plain character is sure to leave the cursor on the next cell.
    inPlace = !row.isCleared(x) && row.widthAt(x) === 1 && marks.length === 0 && base < '\x7f';
    sequences += row.isCleared(x) ? `\x1b[${row.widthAt(x)}X` : base;
    if (marks.length === 0) continue;
    const bytes = Buffer.from(sequences);
    engine.write(bytes, bytes.length - Buffer.byteLength(base));
    for (const mark of marks) engine.combine(mark);
    sequences = '';
  }
  engine.write(Buffer.from(sequences));
}

function moveTo({ x, y }: Position): string {
  return `\x1b[${y + 1};${x + 1}H`;
}
