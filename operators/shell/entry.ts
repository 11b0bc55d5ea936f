import { interval, type OperatorFunction, Subject, Subscription, timer } from 'rxjs';
import type { Mark } from '../commands/mark.js';
import type { MarkEvent } from '../commands/marks.js';
import { type Stage, stage } from '../stage.js';
import { deadline } from '../time/deadline.js';
import { PROBE_MS } from './needs.js';
import { type Glance, type Readiness, readiness } from './readiness.js';

/** The source has the output of one command, and completes with it. */
export type EntryInput =
  | MarkEvent
  | { readonly type: 'enter' }
  /** The entered shell does not answer, and is taken for gone. */
  | { readonly type: 'abandon' }
  | { readonly type: 'glance'; readonly glance: Glance };

export type Refusal =
  | Exclude<Readiness, 'ready'>
  /** It never seemed to wait for a line, so none was sent. */
  | 'busy'
  | 'unanswered'
  /** A shell has answered that ours cannot work there. */
  | 'unfit'
  | 'ended';

export type EntryEffect =
  | { readonly type: 'output'; readonly bytes: Uint8Array; readonly isInner: boolean }
  /** Answer with a glance. */
  | { readonly type: 'look' }
  /** Read what has come, since the deadline is about to pass. */
  | { readonly type: 'catch-up' }
  | { readonly type: 'send'; readonly lines: 'probe' | 'entry' }
  /** One of these two follows each `enter`. */
  | { readonly type: 'entered' }
  | { readonly type: 'refused'; readonly why: Refusal }
  /** The inner shell has ended, and the output is the command's own again. */
  | { readonly type: 'left' }
  /** Follows `left`, once the command has ended too, or evidently goes on. Without a code, it has ended first. */
  | { readonly type: 'gone'; readonly exitCode: number | undefined };

/** A shell answers at once, and the echo of our lines is then dropped. After this much, output is shown after all. */
const HOLD_MS = 2000;
const MAX_HELD_BYTES = 64 * 1024;
const LINGER_MS = 1000;

/**
 * The way into a shell that a running command has started, and out again. It sends one probe line, when the command
 * waits for a line and asks for no password, and sends more only if a shell has answered.
 *
 * ```
 * source  -enter--glances---echo--outer--echo--inner----x--Left--y----|
 * entry   --------(probe)---------entry--------entered--X--left--y----(gone|)
 * ```
 *
 * @example
 * merge(bytes$.pipe(marks({ nonce: token })), requests$).pipe(entry({ patienceMs: 15_000 })).subscribe(carryOut);
 */
export function entry({ patienceMs }: { readonly patienceMs: number }): OperatorFunction<EntryInput, EntryEffect> {
  return stage((emit, lifetime) => new EntryStage(patienceMs, emit, lifetime));
}

class EntryStage implements Stage<EntryInput> {
  private state: 'outside' | 'looking' | 'probing' | 'starting' | 'inside' = 'outside';
  private attempt = new Subscription();
  private glances: Subject<Glance> | undefined;
  private held: Uint8Array[] | undefined;
  private heldBytes = 0;
  /** Unsubscribing says `gone`. */
  private lingering: Subscription | undefined;

  constructor(
    private readonly patienceMs: number,
    private readonly emit: (effect: EntryEffect) => void,
    private readonly lifetime: Subscription,
  ) {}

  push(input: EntryInput): void {
    if (input.type === 'output') this.output(input.bytes);
    else if (input.type === 'mark') this.follow(input.mark);
    else if (input.type === 'glance') this.glances?.next(input.glance);
    else if (input.type === 'enter') this.begin();
    else if (this.state === 'inside') this.end();
  }

  end(): void {
    if (this.state === 'inside') this.leave(undefined);
    else if (this.state !== 'outside') this.refuse('ended');
    this.lingering?.unsubscribe();
  }

  private begin(): void {
    if (this.state !== 'outside') throw new RangeError('The command is being entered already.');
    this.lingering?.unsubscribe();
    this.state = 'looking';
    this.attempt = new Subscription();
    this.lifetime.add(this.attempt);
    this.attempt.add(
      deadline(this.patienceMs).subscribe((step) => {
        if (step === 'catch-up') this.emit({ type: 'catch-up' });
        else this.refuse(this.state === 'looking' ? 'busy' : 'unanswered');
      }),
    );
    const looks = interval(PROBE_MS).subscribe(() => this.emit({ type: 'look' }));
    this.attempt.add(looks);
    this.glances = new Subject();
    looks.add(
      this.glances.pipe(readiness()).subscribe((verdict) => {
        looks.unsubscribe();
        if (verdict === 'ready') this.probe();
        else this.refuse(verdict);
      }),
    );
  }

  private probe(): void {
    this.state = 'probing';
    this.hold();
    this.attempt.add(timer(HOLD_MS).subscribe(() => this.state === 'probing' && this.release()));
    this.emit({ type: 'send', lines: 'probe' });
  }

  private output(bytes: Uint8Array): void {
    if (!this.held) {
      this.emit({ type: 'output', bytes, isInner: this.state === 'inside' });
      return;
    }
    this.held.push(Uint8Array.from(bytes));
    this.heldBytes += bytes.length;
    if (this.heldBytes > MAX_HELD_BYTES) this.release();
  }

  private follow(mark: Mark): void {
    if (mark.kind !== 'property') return;
    const { state } = this;
    const step = mark.key === 'Step' && mark.value;
    if (state === 'probing' && step === 'unfit') {
      this.refuse('unfit');
    } else if (state === 'probing' && step === 'outer') {
      this.state = 'starting';
      this.hold();
      this.emit({ type: 'send', lines: 'entry' });
    } else if (state === 'starting' && step === 'inner') {
      this.state = 'inside';
      this.held = undefined;
      this.attempt.unsubscribe();
      this.emit({ type: 'entered' });
    } else if (state === 'inside' && mark.key === 'Left') {
      this.leave(Number(mark.value));
    }
  }

  private leave(exitCode: number | undefined): void {
    this.state = 'outside';
    const lingering = new Subscription(() => this.emit({ type: 'gone', exitCode }));
    lingering.add(timer(LINGER_MS).subscribe(() => lingering.unsubscribe()));
    this.lifetime.add(lingering);
    this.lingering = lingering;
    this.emit({ type: 'left' });
  }

  private refuse(why: Refusal): void {
    this.state = 'outside';
    this.attempt.unsubscribe();
    this.release();
    this.emit({ type: 'refused', why });
  }

  private hold(): void {
    this.held = [];
    this.heldBytes = 0;
  }

  private release(): void {
    const { held = [] } = this;
    this.held = undefined;
    for (const bytes of held) this.output(bytes);
  }
}
