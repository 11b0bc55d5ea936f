import type { Action, ActionHandler } from '../escapes/actions.js';
import { Model } from '../model/model.js';
import { measureOf, type Widths } from '../model/widths.js';
import { type Layout, layOut } from './lay-out.js';
import { blankRows, MAX_LINE_COLUMNS, type TextPage } from './text-page.js';
import { TextSurface } from './text-surface.js';

/** No terminal is wider, and moves that add up would let a few bytes pad a whole line. */
const MAX_GAP = 1000;
const MAX_ROWS = 16 * 1024;

/**
 * Runs the model on rows of text. The text cannot be read off a screen's scrollback, because a screen loses what a
 * reader needs: it turns tabs into spaces, forgets the lines that a program clears, and keeps only so many rows. So
 * this class parts from the screen: tabs and cleared lines stay, a bare line feed starts a line, and a carriage return
 * restarts a wrapped line, so that a progress bar that is wider than the screen leaves one line.
 */
export class TextModel implements ActionHandler {
  private readonly surface: TextSurface;
  private readonly model: Model;
  /** Whether the cursor was put on its row by number. A redraw gets to the top by counting its own lines instead. */
  private isAddressed = false;
  private mainX = 0;

  constructor(cols: number, rows: number, widths: Widths | undefined, main: TextPage) {
    const size = { cols: Math.min(Math.floor(cols), MAX_LINE_COLUMNS), rows: Math.min(Math.floor(rows), MAX_ROWS) };
    this.surface = new TextSurface(size.cols, main);
    this.model = new Model(size, this.surface, { measure: measureOf(widths) });
    this.surface.follow(0);
  }

  /** The main page, followed by the alternate page while that is in use. */
  get pages(): TextPage[] {
    const { main, page } = this.surface;
    return page === main ? [main] : [main, page];
  }

  apply(action: Action): void {
    const { model, surface } = this;
    const { cursor } = model;
    switch (action.type) {
      case 'text':
      case 'character':
      case 'repeat':
        if (cursor.x > MAX_GAP) this.limitGap();
        this.isAddressed = false;
        model.apply(action);
        surface.page.y = cursor.y;
        return;
      case 'pen':
        // Text has no style. Only at the margin does a change of pen matter to what comes next.
        if (cursor.isWrapPending) model.apply(action);
        return;
      case 'carriage-return':
        surface.returnCarriage(cursor.x);
        model.apply(action);
        return;
      case 'line-feed':
        // Output that has not been through a tty has bare line feeds.
        model.apply(action);
        cursor.returnCarriage();
        break;
      case 'tab':
      case 'forward':
        this.advance(action);
        break;
      case 'erase-screen':
        this.eraseInScreen(action);
        break;
      case 'hard-reset':
        surface.main.keepAll(0);
        model.apply(action);
        break;
      case 'private-mode':
        this.setMode(action);
        break;
      default:
        this.applyAsItIs(action);
    }
    surface.follow(cursor.y);
  }

  /** Takes over a screen's size and cursor. */
  layOut(layout: Layout): void {
    const { model, surface } = this;
    const { cursor, saved } = model;
    const [main, alternate] = this.pages;
    const isAtEnd = cursor.isWrapPending || cursor.x >= surface.page.rowAt(cursor.y).width;
    if (alternate) {
      layOut(main, saved[0]?.x ?? 0, { ...layout, y: Math.min(main.y, layout.rows - 1) });
      if (saved[0]) saved[0].y = main.y;
    } else model.shiftSavedCursor(layOut(main, cursor.x, layout));
    surface.alternate.rows.splice(layout.rows);
    for (const row of surface.alternate.rows) row.erase(layout.cols, Infinity);
    surface.cols = layout.cols;
    model.resize(layout.cols, layout.rows);
    cursor.x = layout.x;
    cursor.y = layout.y;
    surface.follow(cursor.y);
    const isFull = cursor.x === layout.cols - 1 && surface.page.rowAt(cursor.y).width === layout.cols;
    cursor.isWrapPending = isAtEnd && isFull && model.settings.autowrap;
  }

  private applyAsItIs(action: Action): void {
    const { cursor } = this.model;
    const { y } = cursor;
    this.model.apply(action);
    if (action.type === 'move-to' || action.type === 'to-row') this.isAddressed = true;
    else if (cursor.y !== y) this.isAddressed = false;
  }

  /** The main screen's text goes on where it left off, even by the old modes that do not save the cursor. */
  private setMode(action: Action): void {
    const { surface, model } = this;
    const { page } = surface;
    const { x } = model.cursor;
    this.applyAsItIs(action);
    if (surface.page === page) return;
    if (page === surface.main) {
      this.mainX = x;
      // How far down the cursor happened to be is no part of what the program shows.
      if (surface.page.rows.every(({ width }) => width === 0)) surface.page.rows = blankRows(model.cursor.y, true);
    } else if (action.type === 'private-mode' && action.value !== 1049) model.cursor.moveTo(surface.main.y, this.mainX);
  }

  private advance(action: Action): void {
    const { cursor } = this.model;
    const isTab = action.type === 'tab' && action.count === 1;
    if (isTab) this.limitGap();
    const { x } = cursor;
    this.model.apply(action);
    if (isTab) this.surface.tab(cursor.y, x, cursor.x, cursor.isWrapPending);
    // A terminal of unknown width has no edge to stop at, so the line goes on.
    if (cursor.x === MAX_LINE_COLUMNS - 1 && this.surface.page.rowAt(cursor.y).width + MAX_GAP >= cursor.x)
      cursor.isWrapPending = true;
  }

  private eraseInScreen(action: Extract<Action, { value: number }>): void {
    const { page, main } = this.surface;
    const { x, y } = this.model.cursor;
    const clears = action.value === 2 || (action.value === 0 && x + y === 0 && this.isAddressed);
    if (clears && page === main) main.keepAll(y);
    this.model.apply(action);
    if (action.value !== 1) page.rows.splice(y + 1);
  }

  private limitGap(): void {
    const { cursor } = this.model;
    if (!cursor.isWrapPending) cursor.x = Math.min(cursor.x, this.surface.page.rowAt(cursor.y).width + MAX_GAP);
  }
}
