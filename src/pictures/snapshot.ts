import type { Cell } from '../../operators/screen/row.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { Style } from '../../operators/screen/style.js';
import { runsOf } from './runs.js';

export interface SnapshotOptions {
  /**
   * Lists each run of styled cells under its row. `true` keeps to a fixed set of attributes, so that stored snapshots
   * go on matching. `'all'` adds faint text, links, and the colour and exact kind of an underline.
   */
  readonly styles?: boolean | 'all';
  /** On by default. */
  readonly cursor?: boolean;
}

const FLAGS = ['bold', 'dim', 'italic', 'blink', 'inverse', 'hidden', 'strike'] as const;

/** A stable text form of a screen, for any runner's snapshot assertion. A change to one row changes only its lines. */
export function toSnapshot(screen: Screen, options: SnapshotOptions = {}): string {
  return write(screen, options, (cell) => cell);
}

/** Where it found no libvterm, 0.1 stored an erased cell without its foreground. */
export function toSnapshotAsOnXterm(screen: Screen, options: SnapshotOptions): string {
  return write(screen, options, (cell) => (cell.cleared ? { ...cell, fg: undefined } : cell));
}

function write(
  screen: Screen,
  { styles = false, cursor = true }: SnapshotOptions,
  styleOf: (cell: Cell) => Style,
): string {
  const describe = (cell: Cell): string => (styles === 'all' ? describeStyle : describeBasicStyle)(styleOf(cell));
  const rows = screen
    .text()
    .split('\n')
    .map((text, y) => [`│${text}`, ...(styles ? styleLines(screen, y, describe) : [])].join('\n'));
  const { x, y, visible } = screen.cursor;
  const footer = cursor ? ` cursor ${visible ? `${x},${y}` : 'hidden'}` : '';
  return [`┌ ${screen.cols}x${screen.rows}`, ...rows, `└${footer}\n`].join('\n');
}

function styleLines(screen: Screen, y: number, describe: (cell: Cell) => string): string[] {
  return runsOf(screen, y, describe).map(({ x, key, cells }) => `┆  ${x}-${x + cells.length - 1} ${key}`);
}

function describeBasicStyle(style: Style): string {
  const underline = style.underline === 'dotted' || style.underline === 'dashed' ? 'single' : style.underline;
  return describeStyle({ ...style, underline, dim: false, link: undefined, underlineColor: undefined });
}

function describeStyle(style: Style): string {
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
