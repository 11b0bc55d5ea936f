import { checkOptions } from '../../operators/options.js';
import type { Cell } from '../../operators/screen/row.js';
import type { Screen } from '../../operators/screen/screen.js';
import { boundsOf, type Strip, trimSpaces } from '../../operators/screen/strip.js';
import type { Style } from '../../operators/screen/style.js';
import type { Scope } from './locators/texts.js';
import { type MaskOptions, masked } from './mask.js';
import { runsIn } from './runs.js';
import type { Secrets } from './secrets/secrets.js';

export interface SnapshotOptions extends MaskOptions {
  /**
   * Lists each run of styled cells under its row. `true` keeps to a fixed set of attributes, so that stored snapshots
   * go on matching. `'all'` adds faint text, links, and the colour and exact kind of an underline.
   */
  readonly styles?: boolean | 'all';
  /** On by default for a whole screen, and off for a locator. */
  readonly cursor?: boolean;
}

const FLAGS = ['bold', 'dim', 'italic', 'blink', 'inverse', 'hidden', 'strike'] as const;

export const SNAPSHOT_OPTIONS = ['styles', 'cursor', 'mask'] as const;

/** A stable text form of a screen, for any runner's snapshot assertion. A change to one row changes only its lines. */
export function toSnapshot(screen: Screen, options: SnapshotOptions = {}): string {
  return snapshotOf(screen, checkOptions('toSnapshot', options, SNAPSHOT_OPTIONS));
}

interface Part {
  /** What a locator has found. Columns and rows then count from its corner. */
  readonly place?: Scope;
  readonly secrets?: Secrets;
  /** Leaves out an erased cell's foreground, as the snapshots do that version 0.1 stored without libvterm. */
  readonly erasesLikeXterm?: boolean;
}

export function snapshotOf(
  whole: Screen,
  options: SnapshotOptions,
  { place, secrets, erasesLikeXterm }: Part = {},
): string {
  const { styles = false, cursor = !place, mask } = options;
  const unscrubbed = masked(whole, mask, place);
  const screen = secrets?.forKeeping(unscrubbed) ?? unscrubbed;
  const rows = screen.strips();
  const strips = place?.strips.map((strip) => ({ ...strip, row: rows[strip.y]?.row ?? strip.row })) ?? rows;
  const area = strips.length > 0 ? boundsOf(strips) : { x: 0, y: 0, width: 0, height: 0 };
  const describe = (cell: Cell): string =>
    (styles === 'all' ? describeStyle : describeBasicStyle)(
      erasesLikeXterm && cell.cleared ? { ...cell, fg: undefined } : cell,
    );
  const lines = strips.flatMap((strip) => [
    `│${trimSpaces(' '.repeat(strip.start - area.x) + strip.row.slice(strip.start, strip.end))}`,
    ...(styles ? styleLines(strip, area.x, describe) : []),
  ]);
  const { x, y, visible } = screen.cursor;
  const isInside = strips.some((strip) => strip.y === y && x >= strip.start && x < strip.end);
  const footer = cursor ? ` cursor ${visible ? (isInside ? `${x - area.x},${y - area.y}` : 'outside') : 'hidden'}` : '';
  return [`┌ ${area.width}x${area.height}`, ...lines, `└${footer}\n`].join('\n');
}

function styleLines({ row, start, end }: Strip, left: number, describe: (cell: Cell) => string): string[] {
  const runs = runsIn(row.cells, (cell, x) => (x >= start && x < end ? describe(cell) : ''));
  return runs.map(({ x, key, cells }) => `┆  ${x - left}-${x - left + cells.length - 1} ${key}`);
}

function describeBasicStyle(style: Style): string {
  const underline = style.underline === 'dotted' || style.underline === 'dashed' ? 'single' : style.underline;
  return describeStyle({ ...style, underline, dim: false, link: undefined, underlineColor: undefined });
}

export function describeStyle(style: Style): string {
  return [
    style.fg && `fg ${style.fg}`,
    style.bg && `bg ${style.bg}`,
    ...FLAGS.filter((flag) => style[flag]),
    style.underline && `${style.underline} underline`,
    style.underlineColor && `underline color ${style.underlineColor}`,
    style.link && `link ${style.link}`,
  ]
    .filter(Boolean)
    .join(', ');
}
