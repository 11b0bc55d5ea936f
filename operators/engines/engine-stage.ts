import { asyncScheduler, type Subscription } from 'rxjs';
import { INITIAL_MODES } from '../model/modes.js';
import { Screen } from '../screen/screen.js';
import { type TerminalEvent, UPDATE_TIMEOUT_MS } from '../screen/terminal-event.js';
import type { Stage } from '../stage.js';
import type { EngineScreen } from './engine-screen.js';
import type { GuardedInput } from './guard/guarded-input.js';

const MAX_POSTPONED = 256;

type Change = Extract<GuardedInput, { type: 'draw' | 'combine' | 'modes' | 'clear-scrollback' }>;

/** A synchronised update (mode 2026). Its drawing is postponed, so the last whole frame needs no copy unless it must go on. */
interface Update {
  readonly timer: Subscription;
  postponed: Change[];
  lastWholeFrame?: Screen;
}

/**
 * Applies guarded input to an emulator, which it owns. A subscriber may leave on any event, which disposes of
 * the emulator, so no method uses it after an emit.
 */
export class EngineStage implements Stage<GuardedInput> {
  private modes = INITIAL_MODES;
  private onAlternateScreen = false;
  private frame: Screen | undefined;
  private update: Update | undefined;
  private watched = false;

  constructor(
    private readonly emulator: EngineScreen,
    private readonly emit: (event: TerminalEvent) => void,
    private readonly onUpdateTimeout: () => void,
  ) {}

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
        const bytes = this.emulator.ask(input.bytes);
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
      case 'resize':
        this.catchUp();
        this.frame = undefined;
        this.emulator.resize({ cols: input.cols, rows: input.rows }, this.modes.alternateScreen);
        break;
      case 'reset':
        this.endUpdate();
        this.frame = undefined;
        this.emulator.reset();
        break;
    }
  }

  dispose(): void {
    this.update?.timer.unsubscribe();
    this.emulator.dispose();
  }

  private change(change: Change): void {
    if (!this.update || this.update.lastWholeFrame) this.apply(change);
    else if (this.update.postponed.push(change) > MAX_POSTPONED) this.catchUp();
  }

  private apply(change: Change): void {
    this.frame = undefined;
    if (change.type === 'draw') this.emulator.write(change.bytes, change.lastGlyph);
    else if (change.type === 'combine') this.emulator.combine(change.mark);
    else if (change.type === 'modes') this.modes = change.modes;
    else this.emulator.scrollback.clear();
  }

  /** Brings the emulator up to date in the middle of an update. */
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
    this.frame ??= new Screen(this.emulator.snapshot(), this.modes);
    return this.frame;
  }
}
