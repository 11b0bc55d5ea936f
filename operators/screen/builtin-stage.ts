import { asyncScheduler, type Subscription } from 'rxjs';
import { asBuffer, isRequest } from '../bytes.js';
import type { Action, ActionHandler } from '../escapes/actions.js';
import { Decoder } from '../escapes/decoder.js';
import type { PenChange } from '../escapes/pen.js';
import type { TokenShortcut } from '../escapes/tokenizer.js';
import { Model } from '../model/model.js';
import { type ReplyContext, replyTo } from '../model/replies.js';
import { Shortcut } from '../model/shortcut.js';
import type { Stage } from '../stage.js';
import type { TerminalInput, TerminalRequest } from '../terminal-input.js';
import type { Downstream, LogKeeper } from './fast-forward/downstream.js';
import type { Size } from './geometry.js';
import { Grid } from './grid.js';
import { GridLine } from './grid-line.js';
import type { ModelOptions } from './model-options.js';
import { resizeGrid } from './resize-grid.js';
import { Row } from './row.js';
import { Screen } from './screen.js';
import { Scrollback } from './scrollback.js';
import { type TerminalEvent, UPDATE_TIMEOUT_MS } from './terminal-event.js';
import { UnreadLog } from './unread-log.js';

const SYNCHRONIZED_OUTPUT = 2026;
const END_OF_UPDATE = Buffer.from('\x1b[?2026l');

/** Runs the model on a grid of lines, and gives its frames, bells and replies. */
export class BuiltinStage implements Stage<TerminalInput>, ActionHandler, TokenShortcut, Downstream, LogKeeper {
  private readonly decoder = new Decoder(this);
  private readonly grid: Grid;
  private readonly model: Model;
  private readonly shortcut: Shortcut;
  private readonly replyContext: ReplyContext;
  private chunk: Buffer | undefined;
  /** Where the chunk's last end of an update is, once that has been asked. */
  private lastEndAt: number | undefined;
  private frame: Screen | undefined;
  private lastRows: readonly Row[] = [];
  /** The lines that were shown when the update began, and the spare ones that keep their cells. */
  private heldLines: readonly GridLine[] = [];
  private readonly spareLines: GridLine[] = [];
  /** A synchronised update (mode 2026) that is under way. */
  private update: { readonly timer: Subscription; readonly lastWholeFrame: () => Screen } | undefined;
  private onAlternateScreen = false;
  private watched = false;

  constructor(
    private readonly options: ModelOptions,
    private readonly emit: (event: TerminalEvent) => void,
    private readonly lifetime: Subscription,
    private readonly onUpdateTimeout: () => void,
  ) {
    this.grid = new Grid(options, new Scrollback(options.scrollback));
    this.model = new Model(options, this.grid, options);
    this.shortcut = new Shortcut(this.model);
    const textAt = (x: number, y: number): string => {
      const { words, marks } = this.grid.lines[y];
      return new Row(words, marks).slice(x, x + 1);
    };
    this.replyContext = { measuresClusters: options.measuresClusters, textAt: options.checksums ? textAt : undefined };
    lifetime.add(() => this.endUpdate());
  }

  get size(): Size {
    return this.model.cursor;
  }

  get scrollsPlainly(): boolean {
    // An update is a redraw, which it would be a waste to scan.
    return !this.update && !this.decoder.tokenizer.insideSequence && this.model.scrollsPlainly;
  }

  get canKeepLog(): boolean {
    return this.model.laysOutPlainly;
  }

  get rowsBelowCursor(): number {
    return this.size.rows - 1 - this.model.cursor.y;
  }

  push(input: TerminalInput): void {
    if (isRequest(input)) {
      this.request(input);
      return;
    }
    this.chunk = asBuffer(input);
    this.lastEndAt = undefined;
    this.decoder.push(this.chunk, this.options.takesShortcuts ? this : undefined);
    this.chunk = undefined;
  }

  take(bytes: Buffer, at: number): number {
    const end = this.shortcut.take(bytes, at);
    if (end > at) this.frame = undefined;
    return end;
  }

  keepLog(bytes: Buffer, lineFeeds: number, change: PenChange): void {
    const { model } = this;
    this.grid.insertLog(new UnreadLog(bytes, lineFeeds, model.pen, this.size.cols, this.options));
    model.changePen(change);
    // The row came in with the log's last line feed, and so in the colours of that moment.
    model.eraseInLine(2, false);
  }

  apply(action: Action): void {
    const { type } = action;
    if (type === 'bell') this.announce({ type });
    else if (type === 'copy') this.announce({ type: 'clipboard', text: action.text });
    else if (type === 'query') {
      const reply = replyTo(action.query, this.model, this.replyContext);
      if (reply) this.emit({ type: 'reply', bytes: new TextEncoder().encode(reply) });
    } else if (type === 'private-mode' && action.value === SYNCHRONIZED_OUTPUT) this.synchronize(action, action.on);
    else {
      this.frame = undefined;
      this.model.apply(action);
      if (type === 'hard-reset') this.endUpdate();
      if (type === 'private-mode' || type === 'hard-reset') this.reportScreen();
    }
  }

  /** The next frame is a new one, so that a wait for a bell or a copy looks again. */
  private announce(event: TerminalEvent): void {
    this.frame = undefined;
    this.emit(event);
  }

  private request(request: TerminalRequest): void {
    if (request.type === 'frame') this.emitFrame(request.partial ? undefined : this.update?.lastWholeFrame());
    else if (request.type === 'watch') this.watched = request.enabled;
    else if (request.type === 'reset') {
      this.decoder.tokenizer.finish();
      this.apply({ type: 'hard-reset' });
    } else if (request.type === 'resize') {
      this.frame = undefined;
      resizeGrid(this.grid, this.model, request);
    }
  }

  private synchronize(action: Action, isBeginning: boolean): void {
    if (isBeginning && !this.update && !this.lifetime.closed && !this.endsInThisChunk()) {
      const giveUp = (): void => {
        this.endUpdate();
        this.onUpdateTimeout();
      };
      this.update = {
        lastWholeFrame: this.keepFrame(),
        timer: asyncScheduler.schedule(giveUp, UPDATE_TIMEOUT_MS),
      };
    }
    this.frame = undefined;
    this.model.apply(action);
    if (isBeginning) return;
    this.endUpdate();
    if (this.watched) this.emitFrame();
  }

  /** Nobody can look in the middle of a chunk, so such an update needs no copy of the frame before it. */
  private endsInThisChunk(): boolean {
    if (!this.options.takesShortcuts || !this.chunk) return false;
    this.lastEndAt ??= this.chunk.lastIndexOf(END_OF_UPDATE);
    return this.lastEndAt >= this.decoder.tokenizer.end;
  }

  private endUpdate(): void {
    if (!this.update) return;
    for (const line of this.heldLines) line.spare = undefined;
    this.update.timer.unsubscribe();
    this.update = undefined;
  }

  private reportScreen(): void {
    if (this.model.settings.modes.alternateScreen === this.onAlternateScreen) return;
    this.onAlternateScreen = !this.onAlternateScreen;
    this.emit({ type: 'alternate-screen', active: this.onAlternateScreen });
  }

  private emitFrame(screen?: Screen): void {
    if (!screen) this.frame ??= this.prepareFrame(this.grid.lines)();
    this.emit({ type: 'frame', screen: screen ?? (this.frame as Screen) });
  }

  /** Few updates are looked into, so only the lines that change are copied, and no rows are made until someone does. */
  private keepFrame(): () => Screen {
    const { spareLines, grid } = this;
    let { frame } = this;
    if (!this.options.takesShortcuts) frame ??= this.prepareFrame(grid.lines)();
    if (frame) return () => frame as Screen;
    spareLines.length = grid.lines.length;
    this.heldLines = grid.lines.slice();
    grid.lines.forEach((line, y) => {
      if (spareLines[y]?.cols !== line.cols) spareLines[y] = new GridLine(line.cols);
      spareLines[y].continues = line.continues;
      line.spare = spareLines[y];
    });
    const make = this.prepareFrame(spareLines);
    return () => {
      for (const line of this.heldLines) line.fillSpare();
      frame ??= make();
      return frame;
    };
  }

  /** Notes all of this moment's frame but its cells, which are read from `lines` when it is made. */
  private prepareFrame(lines: readonly GridLine[]): () => Screen {
    const { scrollback } = this.grid;
    const { cursor, pen, settings } = this.model;
    const [modes, palette] = [settings.frozenModes(), settings.palette];
    const snapshot = {
      engine: 'builtin' as const,
      theme: settings.theme,
      layoutModes: this.model.layoutModes,
      rows: this.lastRows,
      continues: lines.map((line) => line.continues),
      cursor: { x: cursor.x, y: cursor.y },
      pen: [pen.flags, pen.fg, pen.bg, { underlineColor: pen.underlineColor, link: pen.link }] as const,
      scrollback: scrollback.snapshot(),
      scrollbackCapacity: scrollback.capacity,
    };
    return () => {
      snapshot.rows = this.rowsOf(lines);
      return new Screen(snapshot, modes, palette);
    };
  }

  /** Rows that have not changed are shared with the frame before. */
  private rowsOf(lines: readonly GridLine[]): readonly Row[] {
    let blank: Row | undefined;
    this.lastRows = lines.map((line, y) => {
      const known = this.lastRows[y];
      if (line.row !== known && known?.equals(line)) line.row = known;
      if (line.extent === 0) blank ??= line.row ?? Row.copyOf(line);
      line.row ??= line.extent === 0 ? (blank as Row) : Row.copyOf(line);
      return line.row;
    });
    return this.lastRows;
  }
}
