// SGR, as in ECMA-48 8.3.117, with the colours of ITU T.416 and kitty's styled underlines.
import type { ControlSequence } from './control-sequence.js';

/** The low eight bits are laid out as in libvterm's cells. */
export const BOLD = 1;
export const DOTTED = 1 << 8;
export const DASHED = 1 << 9;
export const DIM = 1 << 10;
/** Not set by SGR, but by DECSCA. */
export const PROTECTED = 1 << 11;
/** What both engines keep in a cell. */
export const ENGINE_FLAGS = 0xff;
/** A colour is 0 for the default, or one of these with the index or the RGB value in its low bits. */
export const INDEXED = 1 << 24;
export const DIRECT = 2 << 24;
/** The colour itself, without the note of how it was spelled. */
export const COLOR_BITS = (1 << 26) - 1;

const [SINGLE, DOUBLE, CURLY] = [2, 4, 6];
const UNDERLINE = CURLY | DOTTED | DASHED;
const UNDERLINE_STYLES = [0, SINGLE, DOUBLE, CURLY, SINGLE | DOTTED, SINGLE | DASHED];
const ALL_FLAGS = PROTECTED - 1;
/** Each is switched on by its code, and off by that plus 20. */
const SIMPLE_FLAGS: readonly (readonly [code: number, flag: number])[] = [
  [5, 16],
  [7, 32],
  [8, 64],
  [9, 128],
];
const ITALIC = 8;
const KEEP = -1;
/** On an indexed colour that came by a code of its own, such as 31, so that it is spelled that way again. */
const NAMED = 1 << 26;
/** libvterm has room for no more, and writes past its array. */
const MAX_SAFE_PARAMETERS = 16;

/** For each code below 30, the flags that it decides, and those of them that it sets. */
const DECIDES = new Int32Array(30);
const SETS = new Int32Array(30);
for (const [code, decides, sets] of [
  ...[[1, BOLD], [2, DIM], [3, ITALIC], ...SIMPLE_FLAGS].map(([code, flag]) => [code, flag, flag]),
  ...[[2, BOLD | DIM], [3, ITALIC], [4, UNDERLINE], ...SIMPLE_FLAGS].map(([code, flag]) => [code + 20, flag, 0]),
  [4, UNDERLINE, SINGLE],
  [21, UNDERLINE, DOUBLE],
]) {
  DECIDES[code] = decides;
  SETS[code] = sets;
}

/** The style that the next character gets. */
export class Pen {
  flags = 0;
  fg = 0;
  bg = 0;
  underlineColor = 0;
  link: string | undefined = undefined;

  apply(change: PenChange): void {
    this.flags = (this.flags & ~change.decided) | change.flags;
    if (change.fg !== KEEP) this.fg = change.fg;
    if (change.bg !== KEEP) this.bg = change.bg;
    if (change.underlineColor !== KEEP) this.underlineColor = change.underlineColor;
  }

  /** As `apply`, of a code that stands alone. */
  applyCode(code: number): void {
    if (code < CHANGE_BY_CODE.length) this.apply(CHANGE_BY_CODE[code]);
  }

  copyFrom(other: Pen): this {
    this.flags = other.flags;
    this.fg = other.fg;
    this.bg = other.bg;
    this.underlineColor = other.underlineColor;
    this.link = other.link;
    return this;
  }
}

/** The net effect of a series of SGR codes. Each sets one part of the pen, whatever was there, so any number fold into one. */
export class PenChange {
  /** The flags that it sets or clears. */
  decided = 0;
  flags = 0;
  fg = KEEP;
  bg = KEEP;
  underlineColor = KEEP;
  private startsAfresh = false;

  clear(): void {
    this.decided = this.flags = 0;
    this.fg = this.bg = this.underlineColor = KEEP;
    this.startsAfresh = false;
  }

  copy(): PenChange {
    const copy = new PenChange();
    copy.add(this);
    return copy;
  }

  add(later: PenChange): void {
    this.setFlags(later.decided, later.flags);
    if (later.fg !== KEEP) this.fg = later.fg;
    if (later.bg !== KEEP) this.bg = later.bg;
    if (later.underlineColor !== KEEP) this.underlineColor = later.underlineColor;
    this.startsAfresh ||= later.startsAfresh;
  }

  /** Applies a code that stands alone. Returns whether both engines may be given it. */
  applyCode(code: number): boolean {
    if (code <= 0) {
      this.setFlags(ALL_FLAGS, 0);
      this.fg = this.bg = this.underlineColor = 0;
      this.startsAfresh = true;
    } else if (code < 30) {
      this.setFlags(DECIDES[code], SETS[code]);
      return DECIDES[code] !== 0;
    } else if (code < 38) this.fg = INDEXED | NAMED | (code - 30);
    else if (code === 39) this.fg = 0;
    else if (code >= 40 && code < 48) this.bg = INDEXED | NAMED | (code - 40);
    else if (code === 49) this.bg = 0;
    else if (code >= 90 && code < 98) this.fg = INDEXED | NAMED | (code - 82);
    else if (code >= 100 && code < 108) this.bg = INDEXED | NAMED | (code - 92);
    else {
      if (code === 59) this.underlineColor = 0;
      return false;
    }
    return true;
  }

  /** Returns whether both engines would understand the sequence as it stands. */
  apply(sequence: ControlSequence): boolean {
    const { count, values, hasSubParameters } = sequence;
    let understood = !hasSubParameters && count <= MAX_SAFE_PARAMETERS;
    for (let index = 0; index < count; ) {
      const code = values[index++];
      let subs = 0;
      while (hasSubParameters && index + subs < count && sequence.isSub[index + subs]) subs++;
      if (code === 38 || code === 48 || code === 58) {
        const length = subs || (sequence.get(index, 0) === 2 ? 4 : 2);
        const color = index + length <= count ? readColor(sequence, index, length) : 0;
        if (color && code === 38) this.fg = color;
        else if (color && code === 48) this.bg = color;
        else if (color) this.underlineColor = color;
        if (!color || code === 58) understood = false;
        for (let at = index; at < index + length; at++) if (values[at] < 0 || values[at] > 255) understood = false;
        subs = length;
      } else if (code === 4 && subs > 0) {
        this.setFlags(UNDERLINE, UNDERLINE_STYLES[sequence.get(index, 0)] ?? SINGLE);
      } else if (!this.applyCode(code)) {
        understood = false;
      }
      index += subs;
    }
    return understood;
  }

  /** Sequences that have the same effect. Those `forEngines` are safe for both, and lack what the engines do not keep. */
  spell({ forEngines }: { readonly forEngines: boolean }): string {
    const flags = forEngines ? this.flags & ENGINE_FLAGS : this.flags;
    const off = this.startsAfresh ? 0 : this.decided & ~this.flags;
    const codes = [
      this.startsAfresh && '0',
      off & (BOLD | DIM) && '22',
      off & ITALIC && '23',
      (off & UNDERLINE) === UNDERLINE && '24',
      ...SIMPLE_FLAGS.map(([code, flag]) => off & flag && code + 20),
      ...codesOfFlags(flags),
    ];
    const colors = [this.fg, this.bg, forEngines ? KEEP : this.underlineColor].map(
      (color, index) => color !== KEEP && (color !== 0 || !this.startsAfresh) && codeOfColor(38 + 10 * index, color),
    );
    return [codes, colors]
      .map((part) => part.filter(Boolean).join(';'))
      .map((part) => part && `\x1b[${part}m`)
      .join('');
  }

  private setFlags(decided: number, flags: number): void {
    this.decided |= decided;
    this.flags = (this.flags & ~decided) | flags;
  }
}

/** No code above 107 has an effect. */
const CHANGE_BY_CODE = Array.from({ length: 108 }, (_, code) => {
  const change = new PenChange();
  change.applyCode(code);
  return change;
});

/** The SGR codes that switch these flags on. */
export function codesOfFlags(flags: number): string[] {
  const style = UNDERLINE_STYLES.indexOf(flags & UNDERLINE);
  const codes = [
    flags & BOLD && 1,
    flags & DIM && 2,
    flags & ITALIC && 3,
    [0, 4, 21][style] ?? `4:${style}`,
    ...SIMPLE_FLAGS.map(([code, flag]) => flags & flag && code),
  ];
  return codes.filter(Boolean).map(String);
}

/** `introducer` is 38 for the foreground, 48 for the background and 58 for the underline. */
export function codeOfColor(introducer: number, color: number): string {
  const index = color & 255;
  if (color & DIRECT) return `${introducer};2;${(color >> 16) & 255};${(color >> 8) & 255};${index}`;
  if (color === 0) return String(introducer + 1);
  if (!(color & NAMED)) return `${introducer};5;${index}`;
  return String(index < 8 ? introducer - 8 + index : introducer + 44 + index);
}

/** `5;INDEX`, `2;R;G;B`, or `2:SPACE:R:G:B` as ITU T.416 has it. Anything else gives 0. */
function readColor(sequence: ControlSequence, index: number, length: number): number {
  const kind = sequence.get(index, 0);
  if (kind === 5 && length >= 2) return INDEXED | (sequence.get(index + 1, 0) & 255);
  if (kind !== 2 || length < 4) return 0;
  const red = index + (length === 4 ? 1 : 2);
  let color = 0;
  for (let at = red; at < red + 3; at++) color = (color << 8) | (sequence.get(at, 0) & 255);
  return DIRECT | color;
}
