import { memoized } from '../../../drivers/lazy.js';
import type { Region } from '../../../operators/screen/geometry.js';
import type { Row } from '../../../operators/screen/row.js';
import type { Screen } from '../../../operators/screen/screen.js';

/** An area between lines. Boxes that share a border are panes of their own, if each has a title. */
export interface Pane {
  readonly inside: Region;
  /** The texts in its top border, and in its bottom one. */
  readonly titles: readonly string[];
  readonly subtitles: readonly string[];
}

// Each is tested on a corner and the cell beside it. Junctions count as each corner that they contain. The arrows are
// Ink's corners, and the blocks Textual's.
const TOP_LEFT = /^[┌-┏╒-╔╭├-┣╞-╠┬-┳╤-╦┼-╋╪-╬+↘▛▗]|^(?:▊[▔█]|█▀)/;
const TOP_RIGHT = /[┐-┓╕-╗╮┤-┫╡-╣┬-┳╤-╦┼-╋╪-╬+↙▜▖]$|(?:[▔█]▎|▀█)$/;
const BOTTOM_LEFT = /^[└-┗╘-╚╰├-┣╞-╠┴-┻╧-╩┼-╋╪-╬+↗▙▝]|^[▊█][▁▄]/;
const BOTTOM_RIGHT = /[┘-┛╛-╝╯┤-┫╡-╣┴-┻╧-╩┼-╋╪-╬+↖▟▘]$|[▁▄][▎█]$/;
const MAY_HAVE_CORNER = /[┌-▟+↘]/;
/** Blocks and triangles are a scroll bar that is drawn on the border. */
const SIDE = /[│┃┆┇┊┋╎╏║├-┫╞-╣┼-╋╪-╬|+←→█-▓▲▼]/;
const BETWEEN_TITLES = /[─-▟↑↓]+|[-=]{2,}/;
/** btop sets a title between two corners that face away from it. */
const BRACKETED_TITLE = /┐[^ ─-╿][^─-╿]*┌/;
export const LINE = /[─━┄┅┈┉╌╍═▀▄▔▁]|[-=]{2}/;

/** In the reading order of their top left corners. */
export const panesOf = memoized((screen: Screen): Pane[] => {
  const rows = screen.strips().map(({ row }) => row.asSeen);
  const boxes = rows.flatMap((row, y) => topLeftCorners(row).flatMap((x) => paneAt(rows, x, y) ?? []));
  const isBracketed = ({ inside: { x, y, width } }: Pane): boolean =>
    BRACKETED_TITLE.test(rows[y - 1].slice(x, x + width));
  const parts = new Set<Pane>();
  const panes = boxes.map((box) => {
    // Where titles have brackets, a text without them only labels a dividing line.
    const isPart = (other: Pane): boolean => other.titles.length === 0 || (isBracketed(box) && !isBracketed(other));
    return box.titles.length > 0 ? withParts(box, boxes, isPart, parts) : box;
  });
  return panes.filter((pane) => !parts.has(pane));
}, new WeakMap());

/** The texts that stand in a horizontal line on this row, whether or not that is part of a whole box. */
export function textsInLines(row: Row): string[] {
  const parts = row.asSeen.text.split(new RegExp(`(${BETWEEN_TITLES.source})`));
  const isInLine = (at: number): boolean =>
    LINE.test(parts[at - 1]?.slice(-2) ?? '') || LINE.test(parts[at + 1]?.slice(0, 2) ?? '');
  return titlesIn(parts.filter((_, at) => at % 2 === 0 && at > 0 && at < parts.length - 1 && isInLine(at)).join('─'));
}

export function frameOf({ inside: { x, y, width, height } }: Pane): Region {
  return { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };
}

/** A line without a title sets off a dialog's buttons, or a table's rows and columns. Adds those to `parts`. */
function withParts(pane: Pane, boxes: readonly Pane[], isPart: (box: Pane) => boolean, parts: Set<Pane>): Pane {
  const { x, y, width, height } = pane.inside;
  const beside = boxes.filter(
    ({ inside }) =>
      inside.y === y && inside.height <= height && (inside.x === x + width + 1 || inside.x + inside.width === x - 1),
  );
  const below = boxes.filter(
    ({ inside }) => inside.y === y + height + 1 && inside.x >= x && inside.x + inside.width <= x + width,
  );
  const column = beside.find(isPart);
  const added = column ? [column] : below;
  if (added.length === 0 || !added.every(isPart)) return pane;
  for (const part of added) parts.add(part);
  const all = [pane, ...added].map(({ inside }) => inside);
  const left = Math.min(...all.map((one) => one.x));
  const right = Math.max(...all.map((one) => one.x + one.width));
  const bottom = Math.max(...all.map((one) => one.y + one.height));
  const subtitles = [...(column ? pane.subtitles : []), ...added.flatMap((part) => part.subtitles)];
  const inside = { x: left, y, width: right - left, height: bottom - y };
  return withParts({ ...pane, inside, subtitles }, boxes, isPart, parts);
}

function topLeftCorners(row: Row): number[] {
  const columns = Array.from({ length: MAY_HAVE_CORNER.test(row.text) ? row.cols - 2 : 0 }, (_, x) => x);
  return columns.filter((x) => TOP_LEFT.test(pairAt(row, x)));
}

function pairAt(row: Row, x: number): string {
  return (row.textAt(x) || ' ') + (row.textAt(x + 1) || ' ');
}

function paneAt(rows: readonly Row[], left: number, top: number): Pane | undefined {
  const row = rows[top];
  for (let right = left + 2; right < row.cols; right++) {
    const corner = row.textAt(right);
    if (!TOP_RIGHT.test(pairAt(row, right - 1))) continue;
    const bottom = isEdge(row, left, right) ? bottomOf(rows, left, right, top) : undefined;
    if (bottom !== undefined)
      return {
        inside: { x: left + 1, y: top + 1, width: right - left - 1, height: bottom - top - 1 },
        titles: titlesIn(row.slice(left + 1, right)),
        subtitles: titlesIn(rows[bottom].slice(left + 1, right)),
      };
    // The line ends at a plain corner. It goes on after a junction, such as those around whiptail's title.
    const opensTitle = row.slice(right, row.cols).search(BRACKETED_TITLE) === 0;
    if (!TOP_LEFT.test(corner) && !BOTTOM_RIGHT.test(corner) && !opensTitle) return undefined;
  }
  return undefined;
}

/** A dialog may cover a part of one side. */
function bottomOf(rows: readonly Row[], left: number, right: number, top: number): number | undefined {
  let [hasLeft, hasRight] = [false, false];
  for (let y = top + 1; y < rows.length; y++) {
    const [first, last] = [rows[y].textAt(left), rows[y].textAt(right)];
    const hasCorners = BOTTOM_LEFT.test(pairAt(rows[y], left)) && BOTTOM_RIGHT.test(pairAt(rows[y], right - 1));
    if (hasCorners && isEdge(rows[y], left, right)) return hasLeft === hasRight ? y : undefined;
    if (!SIDE.test(first) && !SIDE.test(last)) return undefined;
    hasLeft ||= SIDE.test(first);
    hasRight ||= SIDE.test(last);
  }
  return undefined;
}

/** Two junctions of a box's neighbours can face each other across its inside, and a plus sign can be text. */
function isEdge(row: Row, left: number, right: number): boolean {
  return row.textAt(left) !== '+' || /[-=]/.test(row.textAt(left + 1) + row.textAt(right - 1));
}

function titlesIn(edge: string): string[] {
  const titles = edge.split(BETWEEN_TITLES).map((text) => text.replace(/^[-=|\s]+|[-=|\s]+$/g, ''));
  return titles.filter((text) => /[^+]/.test(text));
}
