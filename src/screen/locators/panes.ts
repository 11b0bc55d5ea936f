import { memoized } from '../../../drivers/lazy.js';
import type { Region } from '../../../operators/screen/geometry.js';
import type { Row } from '../../../operators/screen/row.js';
import type { Screen } from '../../../operators/screen/screen.js';

/** A box with four corners. Boxes that share a border are panes of their own. */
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
const LINE = /[─━┄┅┈┉╌╍═▀▄▔▁]|[-=]{2}/;

/** In the reading order of their top left corners. */
export const panesOf = memoized((screen: Screen): Pane[] => {
  const rows = screen.strips().map(({ row }) => row.asSeen);
  const boxes = rows.flatMap((row, y) => topLeftCorners(row).flatMap((x) => paneAt(rows, x, y) ?? []));
  return boxes.map((box) => (box.titles.length > 0 ? withPartsBelow(box, boxes) : box));
}, new WeakMap());

/** The texts that stand in a horizontal line on this row, whether or not that is part of a whole box. */
export function textsInLines(row: Row): string[] {
  const parts = row.asSeen.text.split(new RegExp(`(${BETWEEN_TITLES.source})`));
  const isInLine = (at: number): boolean =>
    LINE.test(parts[at - 1]?.slice(-2) ?? '') || LINE.test(parts[at + 1]?.slice(0, 2) ?? '');
  return titlesIn(parts.filter((_, at) => at % 2 === 0 && at > 0 && at < parts.length - 1 && isInLine(at)).join('─'));
}

/** A line without a title sets off a dialog's buttons, or a table's heading. */
function withPartsBelow(pane: Pane, boxes: readonly Pane[]): Pane {
  const { x, y, width, height } = pane.inside;
  const below = boxes.find(({ inside }) => inside.x === x && inside.width === width && inside.y === y + height + 1);
  if (!below || below.titles.length > 0) return pane;
  const inside = { x, y, width, height: height + 1 + below.inside.height };
  return withPartsBelow({ ...pane, inside, subtitles: below.subtitles }, boxes);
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
    if (!TOP_LEFT.test(corner) && !BOTTOM_RIGHT.test(corner)) return undefined;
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
