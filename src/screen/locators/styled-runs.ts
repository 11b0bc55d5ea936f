import { isBlank, isEmpty, type Strip, trimmed } from '../../../operators/screen/strip.js';
import { hasStyle, type StyleQuery, showsOnBlanks } from './style-query.js';

/**
 * The runs that have a style. A run ends at the next character that lacks it, and not at a blank. One that reaches the
 * end of its strip goes on in the next, if that starts with the style and the joint is one of `across`.
 */
export function styledRuns(strips: readonly Strip[], style: StyleQuery, across: readonly Strip['joint'][]): Strip[][] {
  const runs: Strip[][] = [];
  let open: Strip[] | undefined;
  for (const strip of strips) {
    const parts = styledParts(strip, style);
    const goesOn = open && parts.length > 0 && isEmpty(trimmed({ ...strip, end: parts[0].start }));
    const reachesEnd = parts.at(-1)?.end === strip.end;
    if (goesOn) open?.push({ ...(parts.shift() as Strip), start: strip.start });
    runs.push(...parts.map((part) => [part]));
    open = reachesEnd && across.includes(strip.joint) ? runs.at(-1) : undefined;
  }
  return runs;
}

/** Each takes in the blanks after it. */
function styledParts(strip: Strip, style: StyleQuery): Strip[] {
  const parts: Strip[] = [];
  let start: number | undefined;
  const close = (end: number): void => {
    const part = { ...strip, start: start ?? end, end };
    // An erased cell has the pen's foreground, which nobody sees.
    if (!isEmpty(showsOnBlanks(style) ? part : trimmed(part))) parts.push(part);
    start = undefined;
  };
  for (let x = strip.start; x < strip.end; x++) {
    const cell = strip.row.cells[x];
    if (cell.width === 0) continue;
    if (hasStyle(cell, style)) start ??= x;
    else if (!isBlank(cell)) close(x);
  }
  close(strip.end);
  return parts;
}

/** A run without the blanks at its ends. A bar that has no text is its styled cells. */
export function essenceOf(run: readonly Strip[], style: StyleQuery): Strip[] {
  const last = run.length - 1;
  if (run.every((strip) => isEmpty(trimmed(strip)))) {
    const { row, start, end } = run[last];
    const styledEnd = row.cells.findLastIndex((cell, x) => x >= start && x < end && hasStyle(cell, style)) + 1;
    return run.with(last, { ...run[last], end: styledEnd });
  }
  return run.map((strip, at) => ({
    ...strip,
    start: at === 0 ? trimmed(strip).start : strip.start,
    end: at === last ? trimmed(strip).end : strip.end,
  }));
}
