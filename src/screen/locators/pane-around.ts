import type { Found } from '../../../operators/screen/find-text.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { clip } from '../../../operators/screen/strip.js';
import { frameOf, LINE, type Pane, panesOf } from './panes.js';
import { liesIn } from './place.js';

const UPRIGHT = /[│┃┆┇┊┋╎╏┌-╋║-╰|]/;
/** An editor's last status line has its command line below it, and perhaps the status line of tmux. */
const STATUS_ROWS = [2, 3];

/** The smallest box around a match, or else the split of the screen that it is in. */
export function paneAround(found: Found, screen: Screen): Pane {
  const boxes = panesOf(screen).filter((pane) => liesIn(found, clip(screen.strips(), frameOf(pane))));
  // A text in a border that two boxes share is the title of the lower one.
  const above = boxes.filter(({ inside }) => found.match.y < inside.y + inside.height);
  const sizeOf = ({ inside }: Pane): number => inside.width * inside.height;
  const [box] = (above.length > 0 ? above : boxes).toSorted((a, b) => sizeOf(a) - sizeOf(b));
  return box ?? { inside: splitAround(found.match.x, found.match.y, screen), titles: [], subtitles: [] };
}

/** Goes out to the nearest line on each side, and then up and down for as long as those lines go on. */
function splitAround(x: number, y: number, screen: Screen): Pane['inside'] {
  let [left, right] = [x, x + 1];
  while (left > 0 && !isSide(screen, left - 1, y)) left--;
  while (right < screen.cols && !isSide(screen, right, y)) right++;
  const hasStatusLines = STATUS_ROWS.some((up) => isBar(screen, screen.rows - up, left, right));
  // A bar may also be a list's selected entry, or the highlight of the cursor's line.
  const isStatus = (at: number): boolean =>
    (hasStatusLines || at === screen.rows - 1) && at !== screen.cursor.y && isBar(screen, at, left, right);
  const isInside = (at: number): boolean =>
    at >= 0 &&
    at < screen.rows &&
    [left - 1, right].every((side) => side < 0 || side >= screen.cols || isUpright(screen, side, at)) &&
    !isLine(screen, at, left, right) &&
    !isStatus(at);
  // A status line names the window above it.
  if (hasStatusLines && y > 0 && y < screen.rows - 1 && isStatus(y)) return splitAround(x, y - 1, screen);
  let [top, bottom] = [y, y + 1];
  while (isInside(top - 1)) top--;
  while (isInside(bottom)) bottom++;
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** A split's line runs from one edge or line to another. The strokes of a tree or a pipeline end anywhere. */
function isSide(screen: Screen, x: number, y: number): boolean {
  if (!isUpright(screen, x, y)) return false;
  let [above, below] = [y - 1, y + 1];
  while (isUpright(screen, x, above)) above--;
  while (isUpright(screen, x, below)) below++;
  const lastWritten = screen.text().trimEnd().split('\n').length - 1;
  const left = Math.max(0, x - 1);
  const meetsLine = (at: number): boolean => isLine(screen, at, left, x + 2) || isBar(screen, at, left, x + 1);
  const starts = above <= 0 || meetsLine(above) || meetsLine(above + 1);
  return below - above > 2 && starts && (below >= lastWritten || meetsLine(below) || meetsLine(below - 1));
}

function isUpright(screen: Screen, x: number, y: number): boolean {
  return y >= 0 && y < screen.rows && UPRIGHT.test(screen.cell(x, y).text);
}

/** It may have a title between its ends. */
function isLine(screen: Screen, y: number, left: number, right: number): boolean {
  const cells = screen.cellsOfRow(y).slice(left, right);
  return [cells.slice(0, 3), cells.slice(-3)].every((part) => LINE.test(part.map(({ text }) => text).join('')));
}

/** One row that its background sets off from those above and below it. */
function isBar(screen: Screen, y: number, left: number, right: number): boolean {
  const backgroundsOn = (at: number): (string | undefined)[] =>
    (at >= 0 && at < screen.rows ? screen.cellsOfRow(at).slice(left, right) : []).map(({ inverse, bg }) =>
      inverse ? 'inverse' : bg,
    );
  const [above, own, below] = [y - 1, y, y + 1].map(backgroundsOn);
  return own.length > 0 && own.every(Boolean) && own[0] !== above[0] && own[0] !== below[0];
}
