import { asyncScheduler, type Subscription } from 'rxjs';
import { chooseEngine } from '../../drivers/emulator/choose-engine.js';
import { Painter } from '../../drivers/emulator/painter.js';
import { asBuffer, isRequest } from '../bytes.js';
import type { EmulateOptions } from '../emulate-options.js';
import { checkedDimensions } from '../engines/emulator.js';
import type { Action, ActionHandler } from '../escapes/actions.js';
import { Decoder } from '../escapes/decoder.js';
import type { Downstream } from '../fast-forward/downstream.js';
import type { Stage } from '../stage.js';
import { type ReplyContext, replyTo } from '../terminal/replies.js';
import { TerminalModel } from '../terminal/terminal-model.js';
import { measureOf } from '../terminal/widths.js';
import type { TerminalInput, TerminalRequest } from '../terminal-input.js';
import { Frames } from './frames.js';
import { Grid } from './grid.js';
import { resizeGrid } from './resize-grid.js';
import type { Screen } from './screen.js';
import { Scrollback } from './scrollback.js';
import { type TerminalEvent, UPDATE_TIMEOUT_MS } from './terminal-event.js';

const SYNCHRONIZED_OUTPUT = 2026;

/** Runs the model on a grid of lines, and gives its frames, bells and replies. It owns the engine. */
export class ScreenStage implements Stage<TerminalInput>, ActionHandler, Downstream {
  /** The grid drops what is painted over by itself. */
  readonly overwritesPlainly = false;
  private readonly decoder = new Decoder(this);
  private readonly grid: Grid;
  private readonly model: TerminalModel;
  private readonly frames: Frames;
  private readonly replyContext: ReplyContext;
  private frame: Screen | undefined;
  /** A synchronised update (mode 2026) that is under way. */
  private update: { readonly timer: Subscription; readonly lastWholeFrame: () => Screen } | undefined;
  private onAlternateScreen = false;
  private watched = false;

  constructor(
    options: EmulateOptions,
    private readonly emit: (event: TerminalEvent) => void,
    private readonly lifetime: Subscription,
    private readonly onUpdateTimeout: () => void,
  ) {
    const { scrollback, ...size } = checkedDimensions(options);
    const painter = new Painter(chooseEngine(options.engine));
    const widths = new Map<number, number>();
    const measure = measureOf(
      options.widths,
      (point) => widths.get(point) ?? (widths.set(point, painter.widthOf(point)).get(point) as number),
    );
    this.grid = new Grid(size, new Scrollback(scrollback), painter, options.fastForward !== false);
    this.model = new TerminalModel(size, this.grid, { measure });
    this.frames = new Frames(this.grid, this.model);
    this.replyContext = {
      measuresClusters: options.widths !== 'codepoint',
      textAt: options.checksums ? (x, y) => this.grid.rowOf(this.grid.lines[y]).slice(x, x + 1) : undefined,
    };
    lifetime.add(() => {
      this.update?.timer.unsubscribe();
      painter.dispose();
    });
  }

  get cols(): number {
    return this.model.cursor.cols;
  }

  get rows(): number {
    return this.model.cursor.rows;
  }

  get scrollsPlainly(): boolean {
    return !this.decoder.tokenizer.insideSequence && this.model.scrollsPlainly;
  }

  push(input: TerminalInput): void {
    if (isRequest(input)) this.request(input);
    else this.decoder.push(asBuffer(input));
    // A subscriber that has left in the middle of a chunk has freed the engine, and the rest may have made another.
    if (this.lifetime.closed) this.grid.painter.dispose();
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
    if (isBeginning && !this.update && !this.lifetime.closed) {
      const { frame } = this;
      const giveUp = (): void => {
        this.endUpdate();
        this.onUpdateTimeout();
      };
      this.update = {
        lastWholeFrame: frame ? () => frame : this.frames.sketch(),
        timer: asyncScheduler.schedule(giveUp, UPDATE_TIMEOUT_MS),
      };
    }
    this.frame = undefined;
    this.model.apply(action);
    if (isBeginning) return;
    this.endUpdate();
    if (this.watched) this.emitFrame();
  }

  private endUpdate(): void {
    this.update?.timer.unsubscribe();
    this.update = undefined;
  }

  private reportScreen(): void {
    if (this.model.settings.modes.alternateScreen === this.onAlternateScreen) return;
    this.onAlternateScreen = !this.onAlternateScreen;
    this.emit({ type: 'alternate-screen', active: this.onAlternateScreen });
  }

  private emitFrame(screen?: Screen): void {
    if (!screen) this.frame ??= this.frames.now();
    this.emit({ type: 'frame', screen: screen ?? (this.frame as Screen) });
  }
}
