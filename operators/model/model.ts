import type { Action, ActionHandler, ErasedPart } from '../escapes/actions.js';
import { Charsets } from '../escapes/charsets.js';
import type { Palette } from '../escapes/palette.js';
import { Pen, type PenChange, PROTECTED } from '../escapes/pen.js';
import { CursorState } from './cursor-state.js';
import { Editor } from './editor.js';
import { PRIVATE_MODES } from './modes.js';
import { Printer } from './printer.js';
import { MODEL_MODES, Settings } from './settings.js';
import type { Surface } from './surface.js';
import type { Measure } from './widths.js';

/** What DECSC saves, as in xterm. The cursor's look and the link are not part of it. */
export interface SavedCursor {
  x: number;
  y: number;
  isWrapPending: boolean;
  readonly originMode: boolean;
  readonly pen: Pen;
  readonly charsets: Charsets;
}

const BLANK_PEN = new Pen();

/**
 * The one model of a terminal: it knows where each action lands, and draws that on a surface. The screen and the text
 * are two surfaces, so they cannot disagree. Bells and queries change nothing, and are left to the caller.
 */
export class Model implements ActionHandler {
  readonly cursor: CursorState;
  readonly pen = new Pen();
  readonly settings: Settings;
  readonly printer: Printer;
  /** For the main screen and the alternate one. */
  readonly saved: [SavedCursor | undefined, SavedCursor | undefined] = [undefined, undefined];
  /** By XTSAVE. Only modes that are known get in. */
  private readonly savedModes = new Map<number, boolean>();
  private readonly editor: Editor;

  constructor(
    { cols, rows }: { readonly cols: number; readonly rows: number },
    private readonly surface: Surface,
    { measure, theme }: { readonly measure: Measure; readonly theme?: Palette },
  ) {
    this.settings = new Settings(theme);
    this.cursor = new CursorState(cols, rows);
    this.editor = new Editor(this.cursor, this.pen, this.settings, surface);
    this.printer = new Printer(this.cursor, this.pen, this.settings, surface, this.editor, measure);
  }

  /** Whether text would be drawn as itself, and stay in its rows but for a line feed that scrolls the whole screen. */
  get scrollsPlainly(): boolean {
    const { cursor, settings } = this;
    const wrapsBack = settings.wrapsBackInLine || settings.wrapsBackAnywhere;
    return (
      cursor.top === 0 &&
      cursor.bottom === cursor.rows &&
      cursor.isFullWidth &&
      !wrapsBack &&
      this.printer.charsets.isDefault
    );
  }

  /** Whether, besides, lines would be laid out as on a new terminal. */
  get laysOutPlainly(): boolean {
    const { settings } = this;
    return settings.autowrap && !settings.inserts && !settings.modes.newline && this.cursor.hasUsualTabStops;
  }

  /** The modes that decide where text lands, and that a screen's `modes` lack. A new terminal has none of them on. */
  get layoutModes(): Readonly<Record<string, boolean>> {
    const { cursor, settings } = this;
    return {
      'no-wrap mode': !settings.autowrap,
      'insert mode': settings.inserts,
      'origin mode': cursor.originMode,
      'reverse wrapping': settings.wrapsBackInLine || settings.wrapsBackAnywhere,
      'a scrolling region': cursor.top > 0 || cursor.bottom < cursor.rows || settings.hasSideMargins,
      'another character set': !this.printer.charsets.isDefault,
      'a change of tab stops': !cursor.hasUsualTabStops,
    };
  }

  /** Undefined for a mode that is not known. */
  privateMode(mode: number): boolean | undefined {
    const [known, own] = [PRIVATE_MODES[mode], MODEL_MODES[mode]];
    if (known) return this.settings.modes[known[0]] === known[1];
    return mode === 6 ? this.cursor.originMode : own && this.settings[own];
  }

  apply(action: Action): void {
    const { printer } = this;
    // The commonest come first.
    if (action.type === 'text') printer.text(action.bytes, action.start, action.end);
    else if (action.type === 'pen') this.changePen(action.change);
    else if (action.type === 'character') printer.character(action.value);
    else if (action.type === 'line-feed') this.feedLine();
    else if (action.type === 'erase-line') this.eraseInLine(action.value, action.isSelective);
    else if (action.type === 'link') {
      printer.keepPen();
      this.pen.link = action.text || undefined;
    } else {
      printer.endCluster();
      this.move(action);
    }
  }

  changePen(change: PenChange): void {
    this.printer.keepPen();
    this.pen.apply(change);
  }

  feedLine(): void {
    // So that fast-forward need not know what came before the lines that it keeps.
    this.printer.forget();
    this.editor.index();
    if (this.settings.modes.newline) this.cursor.returnCarriage();
  }

  eraseInLine(part: ErasedPart, isSelective: boolean): void {
    // grep and gcc follow each colour with this erase. At the margin xterm would lose a character of theirs to it.
    if (part === 0 && this.printer.hasOnlyChangedPenAtMargin) return;
    this.printer.endCluster();
    this.editor.eraseInLine(part, isSelective);
  }

  /** The surface is laid out again by its owner, who also puts the cursors where their characters have gone. */
  resize(cols: number, rows: number): void {
    this.printer.endCluster();
    this.cursor.resize(cols, rows);
  }

  /** As in xterm, the main screen's saved cursor goes with the rows that a resize has moved down, or up. */
  shiftSavedCursor(rows: number): void {
    const [saved] = this.saved;
    if (saved) saved.y = Math.max(0, saved.y + rows);
  }

  reset(): void {
    const { cursor, surface } = this;
    this.softReset();
    this.settings.hardReset();
    this.printer.forget();
    this.saved.fill(undefined);
    this.savedModes.clear();
    cursor.resetTabStops();
    for (const isAlternate of [true, false]) {
      surface.useAlternate(isAlternate);
      this.editor.eraseInScreen(2, false);
    }
    surface.clearScrollback();
    cursor.moveTo(0, 0);
  }

  /** What is no move goes on to `edit`, and from there to `configure`. */
  private move(action: Action): void {
    const { cursor, editor } = this;
    switch (action.type) {
      case 'carriage-return':
        cursor.returnCarriage();
        break;
      case 'move-to':
        cursor.moveTo(action.first - 1, action.second - 1);
        break;
      case 'forward':
        cursor.moveForward(action.count);
        break;
      case 'tab':
        cursor.tab(action.count);
        break;
      case 'to-column':
        cursor.moveTo(cursor.row, action.count - 1);
        break;
      case 'backspace':
        editor.moveBack(1);
        break;
      case 'back':
        editor.moveBack(action.count);
        break;
      case 'up':
      case 'lines-up':
        cursor.moveUp(action.count);
        if (action.type === 'lines-up') cursor.returnCarriage();
        break;
      case 'down':
      case 'lines-down':
        cursor.moveDown(action.count);
        if (action.type === 'lines-down') cursor.returnCarriage();
        break;
      case 'to-row':
        cursor.moveTo(action.count - 1, cursor.column);
        break;
      case 'by-columns':
        cursor.moveTo(cursor.row, cursor.column + action.count);
        break;
      case 'by-rows':
        cursor.moveTo(cursor.row + action.count, cursor.column);
        break;
      case 'back-tab':
        cursor.tabBack(action.count);
        break;
      case 'index':
      case 'next-line':
        editor.index();
        if (action.type === 'next-line') cursor.returnCarriage();
        break;
      case 'back-index':
      case 'forward-index':
        editor.indexSideways(action.type === 'forward-index' ? 1 : -1);
        break;
      case 'reverse-index':
        editor.reverseIndex();
        break;
      default:
        this.edit(action);
    }
  }

  private edit(action: Action): void {
    const { editor } = this;
    switch (action.type) {
      case 'erase-screen':
        editor.eraseInScreen(action.value, action.isSelective);
        break;
      case 'erase-characters':
        editor.eraseCharacters(action.count);
        break;
      case 'insert-characters':
      case 'delete-characters':
        editor.shiftCharacters(action.type === 'insert-characters' ? action.count : -action.count);
        break;
      case 'insert-lines':
      case 'delete-lines':
        editor.shiftLines(action.type === 'delete-lines' ? action.count : -action.count);
        break;
      case 'insert-columns':
      case 'delete-columns':
        editor.shiftColumns(action.type === 'insert-columns' ? action.count : -action.count);
        break;
      case 'scroll-up':
      case 'scroll-down':
        editor.scrollRegion(action.type === 'scroll-up' ? action.count : -action.count);
        break;
      case 'scroll-left':
      case 'scroll-right':
        editor.scrollSideways(action.type === 'scroll-right' ? action.count : -action.count);
        break;
      case 'erase-rectangle':
        editor.eraseArea(this.cursor.areaOf(action.rectangle), action.isSelective);
        break;
      case 'fill-rectangle':
        editor.fillArea(this.cursor.areaOf(action.rectangle), action.value);
        break;
      case 'repeat':
        this.printer.repeat(action.count);
        break;
      case 'alignment-test':
        editor.testAlignment();
        break;
      case 'clear-scrollback':
        this.surface.clearScrollback();
        break;
      default:
        this.configure(action);
    }
  }

  private configure(action: Action): void {
    const { cursor, settings, printer, pen } = this;
    switch (action.type) {
      case 'designate-charset':
        printer.charsets.designate(action.value, action.text);
        break;
      case 'shift-charset':
      case 'shift-charset-once':
        printer.charsets.shift(action.value, action.type === 'shift-charset-once');
        break;
      case 'private-mode':
        this.setPrivateMode(action.value, action.on);
        break;
      case 'save-mode':
        this.saveMode(action.value);
        break;
      case 'restore-mode':
        this.restoreMode(action.value);
        break;
      case 'mode':
        if (action.value === 4) settings.inserts = action.on;
        if (action.value === 20) settings.set('newline', action.on);
        break;
      case 'scroll-region':
        cursor.setScrollRegion(action.first, action.second);
        break;
      case 'side-margins':
        if (settings.hasSideMargins) cursor.setSideMargins(action.first, action.second);
        else this.saveCursor();
        break;
      case 'save-cursor':
        this.saveCursor();
        break;
      case 'restore-cursor':
        this.restoreCursor();
        break;
      case 'set-tab':
        cursor.setTabStop(true);
        break;
      case 'clear-tabs':
        if (action.value === 0) cursor.setTabStop(false);
        if (action.value === 3) cursor.clearTabStops();
        break;
      case 'protect':
        pen.flags = action.value === 1 ? pen.flags | PROTECTED : pen.flags & ~PROTECTED;
        break;
      case 'soft-reset':
        this.softReset();
        break;
      case 'hard-reset':
        this.reset();
        break;
      default:
        settings.apply(action);
    }
  }

  private setPrivateMode(mode: number, on: boolean): void {
    const { cursor, settings, editor } = this;
    const wasAlternate = settings.modes.alternateScreen;
    if (on && (mode === 1048 || mode === 1049)) this.saveCursor();
    if (!on && mode === 1047 && wasAlternate) editor.eraseInScreen(2, false);
    settings.setPrivateMode(mode, on);
    if (settings.modes.alternateScreen !== wasAlternate) this.surface.useAlternate(on);
    if (on && mode === 1049) editor.eraseInScreen(2, false);
    if (!on && (mode === 1048 || mode === 1049)) this.restoreCursor();
    if (!settings.hasSideMargins) cursor.clearSideMargins();
    if (mode !== 6) return;
    cursor.originMode = on;
    cursor.moveTo(0, 0);
  }

  private saveMode(mode: number): void {
    const isSet = this.privateMode(mode);
    if (isSet !== undefined) this.savedModes.set(mode, isSet);
  }

  private restoreMode(mode: number): void {
    const wasSet = this.savedModes.get(mode);
    if (wasSet !== undefined && wasSet !== this.privateMode(mode)) this.setPrivateMode(mode, wasSet);
  }

  private get screenIndex(): 0 | 1 {
    return this.settings.modes.alternateScreen ? 1 : 0;
  }

  private saveCursor(): void {
    const { x, y, isWrapPending, originMode } = this.cursor;
    const [pen, charsets] = [new Pen().copyFrom(this.pen), this.printer.charsets.copy()];
    this.saved[this.screenIndex] = { x, y, isWrapPending, originMode, pen, charsets };
  }

  /** With nothing saved, that is the home position and the defaults. */
  private restoreCursor(): void {
    const { cursor, pen } = this;
    const { link } = pen;
    const saved = this.saved[this.screenIndex];
    pen.copyFrom(saved?.pen ?? BLANK_PEN).link = link;
    this.printer.charsets = saved?.charsets.copy() ?? new Charsets();
    cursor.originMode = saved?.originMode ?? false;
    const { top, left } = cursor.originMode ? cursor : { top: 0, left: 0 };
    cursor.moveTo(Math.max(0, (saved?.y ?? 0) - top), Math.max(0, (saved?.x ?? 0) - left));
    cursor.isWrapPending = saved?.isWrapPending === true && cursor.x === cursor.rowEnd - 1;
  }

  private softReset(): void {
    this.settings.softReset();
    this.cursor.clearMargins();
    this.cursor.originMode = false;
    this.pen.copyFrom(BLANK_PEN);
    this.printer.charsets = new Charsets();
    this.saved[this.screenIndex] = undefined;
  }
}
