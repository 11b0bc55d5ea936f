// The forms are those of xterm's "Control Sequences". No reply holds text of the program's choosing, since a reply is
// typed into whatever reads the terminal next.

import { DYNAMIC_COLORS } from '../escapes/colors.js';
import { type ColorSlot, colorIn, isLight, type Palette } from '../escapes/palette.js';
import type { Query } from '../escapes/queries.js';
import { CELL_HEIGHT, CELL_WIDTH } from './cell-size.js';
import type { CursorState } from './cursor-state.js';
import type { Model } from './model.js';
import { reportCapabilities } from './replies-capabilities.js';
import { reportSetting } from './replies-settings.js';
import type { Area } from './surface.js';

/** What some replies need to know, and the model does not. */
export interface ReplyContext {
  readonly measuresClusters: boolean;
  /** The text of a cell. Without this, a program cannot read the screen back. */
  readonly textAt?: (x: number, y: number) => string;
}

/** DEC's reports on a printer, user-defined keys, the keyboard, a locator, macros, the line and sessions. */
const DEVICE_STATUS: Partial<Record<number, string>> = {
  15: '?13n',
  25: '?21n',
  26: '?27;1n',
  53: '?50n',
  55: '?50n',
  56: '?57;0n',
  62: '0*{',
  75: '?70n',
  85: '?83n',
};

/** Asks whether the terminal is dark or light. It comes from Contour, and kitty and Ghostty answer it too. */
const COLOR_SCHEME = 996;

/** The states that DECRPM reports. */
const [UNKNOWN, SET, RESET, ALWAYS_SET, ALWAYS_RESET] = [0, 1, 2, 3, 4];
const GRAPHEME_CLUSTERS = 2027;
/** ECMA-48 defines the modes up to this one. All but two serve terminals that edit and send forms. */
const LAST_ANSI_MODE = 22;
const NO_LOCAL_ECHO = 12;

/** What the terminal answers, if anything. */
export function replyTo(query: Query, model: Model, context: ReplyContext): string | undefined {
  const { cursor, settings } = model;
  const position = `${cursor.row + 1};${cursor.column + 1}R`;
  switch (query.kind) {
    case 'identity':
    case 'attributes':
      return csi(query.value === 0 && '?1;2c');
    case 'secondary-attributes':
      return csi(query.value === 0 && '>0;100;0c');
    case 'version':
      return query.value === 0 ? '\x1bP>|ptyrx\x1b\\' : undefined;
    case 'status':
      return csi(query.value === 6 ? position : query.value === 5 && '0n');
    case 'private-status':
      if (query.value === COLOR_SCHEME) return csi(`?997;${isLight(settings.palette) ? 2 : 1}n`);
      return csi(query.value === 6 ? `?${position}` : DEVICE_STATUS[query.value]);
    case 'size':
      return csi(`${sizeReport(query.value, cursor)}t`);
    case 'key-flags':
      return csi(`?${settings.modes.keyboardFlags}u`);
    case 'key-modifiers':
      return csi(query.value === 4 && `>4;${settings.modes.modifyOtherKeys}m`);
    case 'mode':
      return reportMode(query.value, model);
    case 'private-mode':
      return reportPrivateMode(query.value, model, context.measuresClusters);
    case 'setting':
      return reportSetting(query.name, model);
    case 'capabilities':
      return reportCapabilities(query.hexNames);
    case 'color':
      return reportColor(settings.palette, query.slot, query.endsWithBell);
    case 'checksum':
      return context.textAt && reportChecksum(query.id, cursor.areaOf(query.rectangle), context.textAt);
  }
}

function csi(body: string | false | undefined): string | undefined {
  return body ? `\x1b[${body}` : undefined;
}

function reportMode(mode: number, { settings }: Model): string {
  const isSet = { 4: settings.inserts, 20: settings.modes.newline }[mode];
  const fixed = mode === NO_LOCAL_ECHO ? ALWAYS_SET : mode >= 1 && mode <= LAST_ANSI_MODE ? ALWAYS_RESET : UNKNOWN;
  return `\x1b[${mode};${stateOf(isSet) ?? fixed}$y`;
}

/** How widths are measured is the host's choice, so a program cannot change mode 2027. */
function reportPrivateMode(mode: number, model: Model, measuresClusters: boolean): string {
  const fixed = mode !== GRAPHEME_CLUSTERS ? UNKNOWN : measuresClusters ? ALWAYS_SET : ALWAYS_RESET;
  return `\x1b[?${mode};${stateOf(model.privateMode(mode)) ?? fixed}$y`;
}

function stateOf(isSet: boolean | undefined): number | undefined {
  if (isSet === undefined) return undefined;
  return isSet ? SET : RESET;
}

/** Below 16 in pixels, 16 for one cell, and above it in cells. The window is taken to fill its display. */
function sizeReport(request: number, { cols, rows }: CursorState): string {
  const [height, width] =
    request < 16 ? [rows * CELL_HEIGHT, cols * CELL_WIDTH] : request === 16 ? [CELL_HEIGHT, CELL_WIDTH] : [rows, cols];
  return `${request - 10};${height};${width}`;
}

/** The reply has 16 bits to a channel, and the terminator that the query had. */
function reportColor(palette: Palette, slot: ColorSlot, endsWithBell: boolean): string {
  const command = typeof slot === 'number' ? `4;${slot}` : 10 + DYNAMIC_COLORS.indexOf(slot);
  const channels = colorIn(palette, slot).replace(/#(..)(..)(..)/, '$1$1/$2$2/$3$3');
  return `\x1b]${command};rgb:${channels}${endsWithBell ? '\x07' : '\x1b\\'}`;
}

/** DECRQCRA in DEC's form: the sum of the characters, negated, in 16 bits. `textAt` gives a space for an empty cell. */
function reportChecksum(id: number, area: Area, textAt: (x: number, y: number) => string): string {
  let sum = 0;
  for (let y = area.top; y < area.bottom; y++) {
    for (let x = area.left; x < area.right; x++)
      for (const character of textAt(x, y)) sum += character.codePointAt(0) as number;
  }
  return `\x1bP${id}!~${(-sum & 0xffff).toString(16).toUpperCase().padStart(4, '0')}\x1b\\`;
}
