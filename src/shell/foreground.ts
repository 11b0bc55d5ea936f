import { interval, Subject, Subscription } from 'rxjs';
import type { EnteredPty } from '../../drivers/shell/far/entered-transport.js';
import { type Activity, BUSY } from '../../drivers/shell/probe.js';
import type { ShellTransport } from '../../drivers/shell/transport.js';
import { withCarriageReturns } from '../../operators/bytes.js';
import { type Observation, PROBE_MS } from '../../operators/shell/needs.js';
import { Pauses } from '../../operators/shell/pauses.js';
import { SIZE_PER_SIGN } from '../../operators/shell/vouched.js';
import type { Layout } from '../../operators/text/lay-out.js';
import type { Key } from '../screen/input/keys.js';
import type { Display } from './display.js';
import { Entry, type OuterCommand } from './entry.js';
import { FarSight } from './far-sight.js';

const EDITOR_CHECK_MS = 250;
/** Keys go one by one, so one takes as long as this many bytes do. */
const KEY_WEIGHT = 256;
const NEEDS_TERMINAL =
  'ptyrx: an editor or pager wanted the terminal, and tty is off, so it was ended. Pass the text as an argument, or turn tty on.\n';

/** Bytes to write as they are, or a list of keys. */
export type Input = string | Uint8Array | Key[];

export type CommandOutput =
  | { readonly type: 'output'; readonly bytes: Uint8Array }
  /** The next output lands here. It comes at the start, and after each resize. */
  | { readonly type: 'placed'; readonly layout: Omit<Layout, 'offset'> };

/** A command's hold on the shell's pty and screen while it runs. Through this it is typed at and looked at. */
export class Foreground {
  readonly output$ = new Subject<CommandOutput>();
  readonly pauses = new Pauses();
  private readonly holds = new Subscription();
  private readonly farSight: FarSight | undefined;
  private editorChecks: Subscription | undefined;
  private unsentInputs = 0;
  private hasEnded = false;
  /** This is made when someone first wants to enter the command. */
  private entry: Entry | undefined;

  constructor(
    private readonly transport: ShellTransport,
    readonly display: Display,
    private readonly patienceMs: number,
    /** Its output is a pipe's, which the far side copies to the terminal. */
    private readonly isPipedThrough: boolean,
  ) {
    this.farSight = transport.sightings$ && new FarSight(transport.sightings$, transport.pty);
  }

  /** While a command is entered, input goes to the inner shell and not to it. */
  get isEntered(): boolean {
    return this.entry?.isTaken ?? false;
  }

  get isTyping(): boolean {
    return this.unsentInputs > 0;
  }

  get hidesInput(): boolean {
    return this.probe().hidesInput;
  }

  /** Takes what the terminal prints while the command runs. */
  push(bytes: Uint8Array): void {
    if (this.entry) this.entry.push(bytes);
    else this.print(bytes, this.isPipedThrough);
  }

  pushPiped(bytes: Uint8Array): void {
    this.print(bytes, true);
  }

  /** Nobody is there to answer an editor or a pager in a command that has no terminal. */
  refuseEditors(): void {
    this.editorChecks = interval(EDITOR_CHECK_MS).subscribe(() => {
      if (this.transport.endEditors?.(this.display.isFullscreen)) this.pushPiped(Buffer.from(NEEDS_TERMINAL));
    });
  }

  /** Says where on the screen the next output lands. */
  place(): void {
    const screen = this.display.screen.lastLook();
    if (!screen) return;
    const { cols, rows, cursor } = screen;
    this.output$.next({ type: 'placed', layout: { cols, rows, x: cursor.x, y: cursor.y } });
  }

  write(input: Input): void {
    this.pauses.noteInput();
    const whole = typeof input === 'string' ? Buffer.from(input) : input;
    const isGated = this.signs !== undefined;
    const weight = Array.isArray(whole) ? KEY_WEIGHT : 1;
    const step = isGated ? SIZE_PER_SIGN / weight : Infinity;
    for (let at = 0; at < whole.length; at += step) {
      const piece = Array.isArray(whole) ? whole.slice(at, at + step) : Buffer.from(whole.subarray(at, at + step));
      this.unsentInputs++;
      const sent = isGated ? this.display.whenSafe(piece.length * weight, () => this.send(piece)) : this.send(piece);
      void sent.then(() => this.unsentInputs--);
    }
  }

  /** Holds the output back until the result is unsubscribed, or `endHolds()` is called. */
  hold(): Subscription {
    const hold = new Subscription(this.holds.closed ? undefined : this.transport.pty.hold());
    this.holds.add(hold);
    return hold;
  }

  endHolds(): void {
    this.holds.unsubscribe();
  }

  /** Gives nothing if the command turns out to have ended. */
  observe(): Observation | undefined {
    // Nothing is concluded while keys are on their way, so the processes need not be read.
    const activity = this.isTyping ? BUSY : this.probe();
    // What it printed before it blocked belongs to this look. Under a flood, the event loop is left to read.
    if (activity.interest === 'reading' || activity.interest === 'listening' || activity.hidesInput)
      this.transport.pty.drain();
    if (!this.output$.observed || this.transport.hasLeft) return undefined;
    const { screen } = this.display;
    const pause = this.pauses.current;
    // A look is spared where the cursor cannot matter, which keeps a flood fast.
    const cursor = activity.interest !== 'none' && pause.quietMs > PROBE_MS ? screen.lastLook()?.cursor : undefined;
    const suggestsPrompt = cursor !== undefined && (cursor.x > 0 || !cursor.visible);
    return {
      ...activity,
      pause,
      suggestsPrompt,
      signs: this.signs,
      isFullscreen: this.display.isFullscreen,
      isTyping: this.isTyping,
    };
  }

  /** Resolves when a shell of ours waits behind the command. */
  enter(outer: OuterCommand): Promise<EnteredPty> {
    if (!this.entry) {
      this.entry = new Entry(this.transport, this.display, this.patienceMs, () => this.observe());
      this.entry.ownOutput$.subscribe((bytes) => this.print(bytes));
      this.entry.left$.subscribe(() => this.place());
    }
    return this.entry.open(outer);
  }

  end(): void {
    this.hasEnded = true;
    this.entry?.end();
    this.editorChecks?.unsubscribe();
    this.output$.complete();
    this.endHolds();
    this.farSight?.watching.unsubscribe();
  }

  /** Nothing for a shell that needs to give no signs of life. */
  private get signs(): number | undefined {
    return this.transport.isSeenAlive?.() === false ? (this.display.gates.at(-1)?.signs ?? 0) : undefined;
  }

  private async send(input: Uint8Array | Key[]): Promise<void> {
    if (this.hasEnded || this.transport.hasLeft) return;
    if (Array.isArray(input)) await this.display.screen.send(input);
    else this.transport.write(input);
  }

  private probe(): Activity {
    const activity = this.transport.probe();
    return (activity.interest === 'unknown' && this.farSight?.look()) || activity;
  }

  private print(bytes: Uint8Array, isPiped = false): void {
    if (isPiped) this.display.screen.pushUnanswered(withCarriageReturns(bytes));
    else this.display.screen.push(bytes);
    this.pauses.noteOutput();
    this.output$.next({ type: 'output', bytes });
  }
}
