import { asyncScheduler, type Subscription } from 'rxjs';
import { INITIAL_MODES } from '../model/modes.js';
import type { Size } from '../screen/geometry.js';
import { Row } from '../screen/row.js';
import { Screen, type Snapshot } from '../screen/screen.js';
import type { Scrollback } from '../screen/scrollback.js';
import { type TerminalEvent, UPDATE_TIMEOUT_MS } from '../screen/terminal-event.js';
import type { Stage } from '../stage.js';
import type { Engine } from './engine.js';
import type { GuardedInput } from './guard/guarded-input.js';
import { resize } from './resize.js';

const MAX_POSTPONED = 256;

type Change = Extract<GuardedInput, { type: 'draw' | 'combine' | 'modes' | 'clear-scrollback' }>;

/** A synchronised update (mode 2026). Its drawing is postponed, so the last whole frame needs no copy unless it must go on. */
interface Update {
  readonly timer: Subscription;
  postponed: Change[];
  lastWholeFrame?: Screen;
}

/**
 * Applies guarded input to an engine, which it owns. A subscriber may leave on any event, which disposes of
 * the engine, so no method uses it after an emit.
 */
export class EngineStage implements Stage<GuardedInput> {
  private modes = INITIAL_MODES;
  private onAlternateScreen = false;
  private frame: Screen | undefined;
  private update: Update | undefined;
  private watched = false;
  private rows: Row[] = [];

  constructor(
    private readonly engine: Engine,
    private size: Size,
    private readonly scrollback: Scrollback,
    private readonly emit: (event: TerminalEvent) => void,
    private readonly onUpdateTimeout: () => void,
  ) {
    this.reset();
  }

  push(input: GuardedInput): void {
    switch (input.type) {
      case 'draw':
      case 'combine':
      case 'clear-scrollback':
        this.change(input);
        break;
      case 'modes':
        this.change(input);
        if (input.modes.alternateScreen === this.onAlternateScreen) break;
        this.onAlternateScreen = input.modes.alternateScreen;
        this.emit({ type: 'alternate-screen', active: this.onAlternateScreen });
        break;
      case 'frame':
        if (input.partial) this.catchUp();
        this.emit({ type: 'frame', screen: (!input.partial && this.update?.lastWholeFrame) || this.currentFrame() });
        break;
      case 'query': {
        this.catchUp();
        this.engine.write(input.bytes);
        const bytes = this.engine.takeReplies();
        if (bytes.length > 0) this.emit({ type: 'reply', bytes });
        break;
      }
      case 'reply':
        this.emit(input);
        break;
      case 'bell':
      case 'clipboard':
        // The next frame is a new one, so that a wait for a bell or a copy looks again.
        this.frame = undefined;
        this.emit(input);
        break;
      case 'begin-update':
        this.update ??= { postponed: [], timer: asyncScheduler.schedule(() => this.giveUpUpdate(), UPDATE_TIMEOUT_MS) };
        break;
      case 'end-update':
        this.endUpdate();
        if (this.watched) this.emit({ type: 'frame', screen: this.currentFrame() });
        break;
      case 'watch':
        this.watched = input.enabled;
        break;
      case 'resize': {
        this.catchUp();
        this.frame = undefined;
        const size = { cols: input.cols, rows: input.rows };
        resize(this.engine, this.size, size, this.modes.alternateScreen, this.scrollback);
        this.size = size;
        this.rows = [];
        break;
      }
      case 'reset':
        this.endUpdate();
        this.frame = undefined;
        this.reset();
        break;
    }
  }

  dispose(): void {
    this.update?.timer.unsubscribe();
    this.engine.dispose();
  }

  private reset(): void {
    // libvterm's reset stays on the alternate screen, and until a cursor is saved it restores a black pen.
    // That of xterm.js keeps the new-line mode.
    this.engine.write(Buffer.from('\x1b[?1047l\x1bc\x1b[20l\x1b7'));
    this.engine.setContinues(0, false);
    this.scrollback.clear();
  }

  private change(change: Change): void {
    if (!this.update || this.update.lastWholeFrame) this.apply(change);
    else if (this.update.postponed.push(change) > MAX_POSTPONED) this.catchUp();
  }

  private apply(change: Change): void {
    this.frame = undefined;
    if (change.type === 'draw') this.engine.write(change.bytes, change.lastGlyph);
    else if (change.type === 'combine') this.engine.combine(change.mark);
    else if (change.type === 'modes') this.modes = change.modes;
    else this.scrollback.clear();
  }

  /** Brings the engine up to date in the middle of an update. */
  private catchUp(): void {
    if (!this.update) return;
    this.update.lastWholeFrame ??= this.currentFrame();
    for (const change of this.update.postponed.splice(0)) this.apply(change);
  }

  private endUpdate(): void {
    const { update } = this;
    this.update = undefined;
    update?.timer.unsubscribe();
    for (const change of update?.postponed ?? []) this.apply(change);
  }

  private giveUpUpdate(): void {
    this.endUpdate();
    this.onUpdateTimeout();
  }

  private currentFrame(): Screen {
    this.frame ??= new Screen(this.snapshot(), this.modes);
    return this.frame;
  }

  /** Rows that have not changed are shared with the previous snapshot. */
  private snapshot(): Snapshot {
    const { engine } = this;
    const { start, end } = engine.takeDamage();
    const previous: readonly (Row | undefined)[] = this.rows;
    this.rows = Array.from({ length: this.size.rows }, (_, y) => {
      const known = previous[y];
      if (known && (y < start || y >= end)) return known;
      const row = engine.row(y);
      return known?.equals(row) ? known : Row.copyOf(row);
    });
    return {
      engine: engine.name,
      rows: this.rows,
      continues: this.rows.map((_, y) => engine.continues(y)),
      cursor: engine.cursor(),
      pen: engine.pen(),
      scrollback: this.scrollback.snapshot(),
      scrollbackCapacity: this.scrollback.capacity,
    };
  }
}
