import type { Style } from '../../drivers/emulator/style.js';
import type { Screen } from '../../operators/emulate/screen.js';
import { runsOf } from './runs.js';

export interface SnapshotOptions {
  /** Lists each run of styled cells under its row. */
  readonly styles?: boolean;
  /** On by default. */
  readonly cursor?: boolean;
}

/** A stable text form of a screen, for any runner's snapshot assertion. A change to one row changes only its lines. */
export function toSnapshot(screen: Screen, { styles = false, cursor = true }: SnapshotOptions = {}): string {
  const rows = screen
    .text()
    .split('\n')
    .map((text, y) => [`│${text}`, ...(styles ? styleLines(screen, y) : [])].join('\n'));
  const { x, y, visible } = screen.cursor;
  const footer = cursor ? ` cursor ${visible ? `${x},${y}` : 'hidden'}` : '';
  return [`┌ ${screen.cols}x${screen.rows}`, ...rows, `└${footer}\n`].join('\n');
}

function styleLines(screen: Screen, y: number): string[] {
  return runsOf(screen, y, describeStyle).map(({ x, key, cells }) => `┆  ${x}-${x + cells.length - 1} ${key}`);
}

function describeStyle(style: Style): string {
  const flags = (['bold', 'italic', 'blink', 'inverse', 'hidden', 'strike'] as const).filter((flag) => style[flag]);
  const underline = style.underline && `${style.underline} underline`;
  return [style.fg && `fg ${style.fg}`, style.bg && `bg ${style.bg}`, ...flags, underline].filter(Boolean).join(', ');
}
