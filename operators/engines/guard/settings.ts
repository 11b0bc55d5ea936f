import {
  CURSOR_SHAPES,
  HARD_DEFAULTS,
  INITIAL_MODES,
  type Modes,
  PRIVATE_MODES,
  SOFT_DEFAULTS,
} from '../../model/modes.js';

const ORIGIN = 6;
const AUTOWRAP = 7;
const SIDE_MARGINS = 69;
const ALTERNATE_SCROLL = 1007;
/** libvterm has no alternate scroll mode, and says so when it is asked. */
const KNOWN_MODES: typeof PRIVATE_MODES = { ...PRIVATE_MODES, [ALTERNATE_SCROLL]: undefined };

export const ENGINE_MODES: readonly number[] = [ORIGIN, AUTOWRAP, SIDE_MARGINS];

/** Follows the sequences that change settings. Each method returns what the engine needs to be told. */
export class Settings {
  modes = INITIAL_MODES;
  hasSideMargins = false;
  /** libvterm has one scroll region, and xterm.js has one more that the primary screen keeps while it is hidden. */
  private hasScrollRegion = false;
  private primaryHasScrollRegion = false;
  private savedCursor: Partial<Modes> = {};

  /** False whenever either engine may scroll only a part of the screen. */
  get scrollsWholeScreen(): boolean {
    return (
      !this.hasSideMargins && !this.hasScrollRegion && (this.modes.alternateScreen || !this.primaryHasScrollRegion)
    );
  }

  set(change: Partial<Modes>): void {
    this.modes = { ...this.modes, ...change };
  }

  setPrivateMode(mode: number, on: boolean): string {
    const known = KNOWN_MODES[mode];
    if (known) this.set({ [known[0]]: on ? known[1] : known[2] });
    if (mode === SIDE_MARGINS) this.hasSideMargins = on;
    if (mode === 1048 || mode === 1049) this.saveOrRestoreCursor(on);
    // libvterm does not know 47, the oldest number of the alternate screen.
    const number = mode === 47 ? 1047 : mode;
    const forEngine = ENGINE_MODES.includes(number) || (number >= 1047 && number <= 1049);
    return forEngine ? `\x1b[?${number}${on ? 'h' : 'l'}` : '';
  }

  setAnsiMode(mode: number, on: boolean): string {
    if (mode === 20) this.set({ newline: on });
    return mode === 4 || mode === 20 ? `\x1b[${mode}${on ? 'h' : 'l'}` : '';
  }

  /** The answer to DECRQM: 1 for set, 2 for reset, 0 for unknown. */
  reportPrivateMode(mode: number): string {
    const known = KNOWN_MODES[mode];
    const state = known && this.modes[known[0]] === known[1] ? 1 : 2;
    return `\x1b[?${mode};${known ? state : 0}$y`;
  }

  /** libvterm saves the look of the cursor along with its position. */
  saveOrRestoreCursor(save: boolean): string {
    const { cursorVisible, cursorBlink, cursorShape } = this.modes;
    if (save) this.savedCursor = { cursorVisible, cursorBlink, cursorShape };
    else this.set(this.savedCursor);
    return save ? '\x1b7' : '\x1b8';
  }

  setCursorStyle(style: number): string {
    if (style >= CURSOR_SHAPES.length) return '';
    this.set({ cursorShape: CURSOR_SHAPES[style], cursorBlink: style % 2 === 1 });
    return `\x1b[${style} q`;
  }

  /** As in libvterm, an empty or inverted region is the whole screen. */
  setScrollRegion(top: number, last: number, rows: number): string {
    const bottom = Math.min(last || rows, rows);
    const isPart = top <= bottom && (top > 1 || bottom < rows);
    this.noteScrollRegion(isPart);
    return isPart ? `\x1b[${top};${bottom}r` : '\x1b[r';
  }

  setSideMargins(left: number, last: number, cols: number): string {
    const right = Math.min(last || cols, cols);
    return left < right ? `\x1b[${left};${right}s` : '\x1b[s';
  }

  softReset(): string {
    this.set(SOFT_DEFAULTS);
    this.hasSideMargins = false;
    this.noteScrollRegion(false);
    // Only libvterm's soft reset includes the new-line mode.
    return '\x1b[!p\x1b[20l';
  }

  hardReset(): void {
    this.set(HARD_DEFAULTS);
    this.hasSideMargins = false;
    this.savedCursor = {};
    this.forgetScrollRegions();
  }

  forgetScrollRegions(): void {
    this.hasScrollRegion = this.primaryHasScrollRegion = false;
  }

  private noteScrollRegion(isSet: boolean): void {
    this.hasScrollRegion = isSet;
    if (!this.modes.alternateScreen) this.primaryHasScrollRegion = isSet;
  }
}
