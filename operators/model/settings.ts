import type { Action } from '../escapes/actions.js';
import { DEFAULT_PALETTE, type Palette, withColor } from '../escapes/palette.js';
import { CURSOR_SHAPES, HARD_DEFAULTS, INITIAL_MODES, type Modes, PRIVATE_MODES, SOFT_DEFAULTS } from './modes.js';

/** The oldest entry of a stack is dropped past this many. */
const MAX_DEPTH = 16;
const ALL_KEY_FLAGS = 31;

/** The private modes that only the model needs to know. */
export const MODEL_MODES: Partial<
  Record<number, 'autowrap' | 'wrapsBackInLine' | 'hasSideMargins' | 'wrapsBackAnywhere'>
> = {
  7: 'autowrap',
  45: 'wrapsBackInLine',
  69: 'hasSideMargins',
  1045: 'wrapsBackAnywhere',
};

/** What a program has asked of the terminal, apart from the cursor and the cells. */
export class Settings {
  /** Changed in place, since programs hide and show the cursor around each stroke. */
  readonly modes: Modes = { ...INITIAL_MODES };
  palette: Palette;
  autowrap = true;
  inserts = false;
  hasSideMargins = false;
  wrapsBackInLine = false;
  wrapsBackAnywhere = false;
  private frozen: Modes | undefined = INITIAL_MODES;
  private readonly titles: Pick<Modes, 'title' | 'iconTitle'>[] = [];
  /** For the main screen and the alternate one. The last entry is in force. */
  private keyFlags: [number[], number[]] = [[0], [0]];

  constructor(readonly theme = DEFAULT_PALETTE) {
    this.palette = theme;
  }

  set<Key extends keyof Modes>(key: Key, value: Modes[Key]): void {
    if (this.modes[key] === value) return;
    (this.modes as Record<Key, Modes[Key]>)[key] = value;
    this.frozen = undefined;
  }

  /** The modes of this moment. */
  frozenModes(): Modes {
    this.frozen ??= Object.freeze({ ...this.modes });
    return this.frozen;
  }

  /** Follows the actions that concern nothing else. */
  apply(action: Action): void {
    if (action.type === 'cursor-style') this.setCursorStyle(action.value);
    else if (action.type === 'title') this.setTitle(action.value, action.text);
    else if (action.type === 'color')
      this.palette = withColor(this.palette, this.theme, action.slot, action.text || undefined);
    else if (action.type === 'push-title') this.pushTitle();
    else if (action.type === 'pop-title') this.popTitle(action.value);
    else if (action.type === 'push-key-flags') this.pushKeyFlags(action.value);
    else if (action.type === 'pop-key-flags') this.popKeyFlags(action.value || 1);
    else if (action.type === 'set-key-flags') this.setKeyFlags(action.first, action.second);
    else if (action.type === 'modify-other-keys') this.set('modifyOtherKeys', Math.min(action.value, 2));
  }

  setPrivateMode(mode: number, on: boolean): void {
    const [known, own] = [PRIVATE_MODES[mode], MODEL_MODES[mode]];
    if (own) this[own] = on;
    // Switching off an encoding that is not in use leaves the one that is.
    if (known && (on || known[0] !== 'mouseEncoding' || this.modes.mouseEncoding === known[1]))
      this.set(known[0], on ? known[1] : known[2]);
    if (known?.[0] === 'alternateScreen') this.showKeyFlags();
  }

  private setCursorStyle(style: number): void {
    if (style >= CURSOR_SHAPES.length) return;
    this.set('cursorShape', CURSOR_SHAPES[style]);
    this.set('cursorBlink', style === 0 || style % 2 === 1);
  }

  /** `which` is 1 for the icon's, 2 for the window's, and 0 for both. */
  private setTitle(which: number, title: string): void {
    if (which !== 1) this.set('title', title);
    if (which !== 2) this.set('iconTitle', title);
  }

  private pushTitle(): void {
    const { title, iconTitle } = this.modes;
    if (this.titles.push({ title, iconTitle }) > MAX_DEPTH) this.titles.shift();
  }

  private popTitle(which: number): void {
    const saved = this.titles.pop();
    if (saved && which !== 1) this.set('title', saved.title);
    if (saved && which !== 2) this.set('iconTitle', saved.iconTitle);
  }

  private pushKeyFlags(flags: number): void {
    if (this.keyStack.push(flags & ALL_KEY_FLAGS) > MAX_DEPTH) this.keyStack.shift();
    this.showKeyFlags();
  }

  private popKeyFlags(count: number): void {
    this.keyStack.splice(-count);
    if (this.keyStack.length === 0) this.keyStack.push(0);
    this.showKeyFlags();
  }

  private setKeyFlags(flags: number, how: number): void {
    const before = this.keyStack.pop() as number;
    this.pushKeyFlags([flags, before | flags, before & ~flags][how - 1] ?? before);
  }

  softReset(): void {
    Object.assign(this.modes, SOFT_DEFAULTS);
    this.frozen = undefined;
    this.autowrap = true;
    this.inserts = this.hasSideMargins = this.wrapsBackInLine = this.wrapsBackAnywhere = false;
    this.keyFlags = [[0], [0]];
  }

  hardReset(): void {
    this.softReset();
    Object.assign(this.modes, HARD_DEFAULTS);
    this.palette = this.theme;
  }

  private get keyStack(): number[] {
    return this.keyFlags[this.modes.alternateScreen ? 1 : 0];
  }

  private showKeyFlags(): void {
    this.set('keyboardFlags', this.keyStack.at(-1) as number);
  }
}
