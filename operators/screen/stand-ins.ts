// The engines have old tables of widths, and know no link, faint text or underline colour. So they are given stand-ins:
// unassigned code points that are narrow on both, and colours from a range that is set aside. Whatever really uses those
// code points or colours gets a stand-in too. A wide cluster is two narrow cells, so no engine has to mend its halves.

import { DASHED, DIM, DIRECT, DOTTED, ENGINE_FLAGS, type Pen, PROTECTED } from '../escapes/pen.js';
import { COVERED, Row, WIDE, WORDS } from './row.js';
import type { Extras } from './style.js';

/** Code points below this stand in as themselves plus `NARROW` or `WIDE_LEFT`. Other clusters are listed. */
const UNLISTED = 0x20000;
const NARROW = 0x50000;
const WIDE_LEFT = NARROW + UNLISTED;
export const RIGHT_HALF = WIDE_LEFT + UNLISTED;
const LISTED = RIGHT_HALF + 1;
/** Direct colours whose red is 1. The rest is an index. */
const LISTED_COLOR = DIRECT | 0x10000;
const COLOR_BITS = 0x3ffffff;

/** What one line's stand-ins stand for. It belongs to the line and goes with it, so no table grows for ever. */
export class StandIns {
  private readonly clusters: string[] = [];
  private readonly styles: (Extras & { readonly fg: number; readonly flags: number })[] = [];

  get size(): number {
    return this.clusters.length + this.styles.length;
  }

  /** Whether the engines draw this as one narrow cell: Latin letters, and box drawing. */
  static isSafe(codePoint: number): boolean {
    return (codePoint < 0x300 && codePoint !== 0xad) || (codePoint >= 0x2500 && codePoint < 0x25a0);
  }

  static needsListing({ flags, fg, underlineColor, link }: Pen): boolean {
    return flags > ENGINE_FLAGS || underlineColor !== 0 || link !== undefined || isListedColor(fg);
  }

  /** The stand-in of a cluster that needs no list, or else 0. */
  static ofCodePoint(codePoint: number, width: number): number {
    return codePoint < UNLISTED ? codePoint + (width === 2 ? WIDE_LEFT : NARROW) : 0;
  }

  ofCluster(cluster: string, width: number): number {
    return LISTED + 2 * (this.clusters.push(cluster) - 1) + width - 1;
  }

  /** The foreground that stands for the pen's own, and for all that the engines do not keep. */
  ofPen(pen: Pen): number {
    const { styles } = this;
    const [flags, fg] = [pen.flags & ~ENGINE_FLAGS, pen.fg & COLOR_BITS];
    const last = styles.at(-1);
    const isSame =
      last?.flags === flags && last.fg === fg && last.underlineColor === pen.underlineColor && last.link === pen.link;
    if (!isSame) styles.push(Object.assign(extrasOfPen(pen), { flags, fg }));
    return LISTED_COLOR | (styles.length - 1);
  }

  /** Puts back what the stand-ins in a painted row stand for. It takes the row's memory over. */
  resolve({ words }: Row): Row {
    let marks: string[] | undefined;
    let extras: Extras[] | undefined;
    for (let at = 0, x = 0; at < words.length; at += WORDS, x++) {
      if (isListedColor(words[at + 2])) {
        const style = this.styles[words[at + 2] & 0xffff];
        words[at + 2] = style.fg;
        extras ??= [];
        extras[x] = style;
      }
      const point = words[at];
      if (point < NARROW) continue;
      const isWide = point >= LISTED ? (point - LISTED) % 2 === 1 : point >= WIDE_LEFT;
      if (point === RIGHT_HALF || (isWide && words[at + WORDS] !== RIGHT_HALF)) {
        // Half of a wide cluster, whose other half has been overwritten. Its foreground goes too, since the embedded
        // engine could not draw that again.
        words[at] = words[at + 1] = words[at + 2] = 0;
        if (extras) delete extras[x];
        continue;
      }
      const cluster = point >= LISTED ? this.clusters[(point - LISTED) >> 1] : undefined;
      words[at] = cluster?.codePointAt(0) ?? (point - NARROW) % UNLISTED;
      const rest = cluster?.slice(words[at] > 0xffff ? 2 : 1);
      if (rest) {
        marks ??= [];
        marks[x] = rest;
      }
      if (!isWide) continue;
      words[at + WORDS] = 0;
      words[at + WORDS + 1] |= COVERED;
      words[at + 1] |= WIDE;
    }
    return new Row(words, marks, extras);
  }
}

export const NO_STAND_INS = new StandIns();

/** Sets a pen to the style of a cell. */
export function penOfCell(row: Row, x: number, pen: Pen): Pen {
  const [flags, fg, bg, extras] = row.styleAt(x);
  const underline = extras?.underline === 'dotted' ? DOTTED : extras?.underline === 'dashed' ? DASHED : 0;
  pen.flags = flags | underline | (extras?.dim ? DIM : 0) | (extras?.isProtected ? PROTECTED : 0);
  pen.fg = fg;
  pen.bg = bg;
  pen.underlineColor = extras?.underlineColor ?? 0;
  pen.link = extras?.link;
  return pen;
}

export function extrasOfPen({ flags, underlineColor, link }: Pen): Extras {
  const underline = flags & DOTTED ? 'dotted' : flags & DASHED ? 'dashed' : undefined;
  return { underlineColor, link, underline, dim: (flags & DIM) !== 0, isProtected: (flags & PROTECTED) !== 0 };
}

function isListedColor(color: number): boolean {
  return color >> 16 === LISTED_COLOR >> 16;
}
