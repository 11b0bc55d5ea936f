import {
  asyncScheduler,
  expand,
  interval,
  map,
  type Observable,
  type OperatorFunction,
  of,
  pipe,
  Subscription,
  skip,
  takeWhile,
  timer,
} from 'rxjs';
import { LF } from '../bytes.js';
import type { Mark } from '../commands/mark.js';
import { type Stage, stage } from '../stage.js';
import { deadline } from '../time/deadline.js';
import type { Writer } from './between-commands.js';
import { ABANDON_MS, escalation } from './escalation.js';
import type { HandshakeEffect, HandshakeInput, Outcome } from './handshake-messages.js';

export interface HandshakeOptions {
  /** How long the shell may take for a step of its own. */
  readonly patienceMs: number;
  /** Whether its output is whole even when it dies. If so, a command whose start was not seen has not run. */
  readonly isLossless: boolean;
}

const START_CHECK_MS = 100;
const FIRST_REARM_MS = 500;
const HANG_UP_MS = 5000;
/** A long text gets longer to arrive. This is slower than any connection that is of use. */
const CHARACTERS_PER_MS = 50;
/** Output that comes at least this fast after a stop may be old, with the command's end queued behind it on a slow link. */
const BACKLOG = { bytesPerStep: 2000, stepMs: 1000, maxSteps: 120, maxBytes: 16 * 1024 * 1024 };

/**
 * The host's side of the exchange with one shell process. It takes the shell's marks and output, requests and the
 * exit, and gives plain effects. Each state has a deadline, but for `ready` and a command that may go on running.
 *
 * ```
 * state      starting    ready      delivered  running  ending   prompting   ready
 * source     --Idle------Ready--run--------C--------x---D--------Idle--------Ready--exit
 * handshake  --release---opened-deliver----started--x---ended----(settled, release)-(gone|)
 * ```
 *
 * @example
 * merge(bytes$.pipe(marks({ nonce })), requests$, exit$).pipe(handshake(options)).subscribe(carryOut);
 */
export function handshake(options: HandshakeOptions): OperatorFunction<HandshakeInput, HandshakeEffect> {
  return pipe(
    stage<HandshakeInput | Alarm, HandshakeEffect>(
      (emit, lifetime, feed) => new Handshake(options, emit, lifetime, feed),
    ),
    takeWhile((effect) => effect.type !== 'gone', true),
  );
}

type State = 'starting' | 'prompting' | 'ready' | 'delivered' | 'running' | 'ending' | 'closing';

/** `hooks` run for a command, and what they print is not its own. `padding` is one line end, which nobody is to see. */
type MarkedWriter = Writer | 'hooks' | 'padding';

/** A timer has fired. It waits its turn among the inputs, and counts only if its owner has not been cancelled by then. */
interface Alarm {
  readonly type: 'alarm';
  readonly owner: Subscription;
  readonly act: () => void;
}

/** One offer of a command to the shell. Its progress is kept here, and others learn of it from the effects. */
interface Offer {
  readonly text: string;
  readonly timeoutMs: number | undefined;
  progress: 'waiting' | 'delivered' | 'started' | 'ended';
  isToldToStop: boolean;
  /** What has come since then, for as long as that may be older than the stop. */
  backlog?: { readonly since: number; bytes: number };
  startedAt: number;
  exitCode?: number;
  /** It has ended only after we began to close the shell. */
  isKilled?: true;
}

class Handshake implements Stage<HandshakeInput | Alarm> {
  private state: State = 'starting';
  private timersOfState = new Subscription();
  private rearming = new Subscription();
  private ticket = '';
  private offer: Offer | undefined;
  private hidesOutput = false;
  /** Until the first pause, all is our own set-up. */
  private writer: MarkedWriter | undefined;

  constructor(
    private readonly options: HandshakeOptions,
    private readonly emit: (effect: HandshakeEffect) => void,
    private readonly lifetime: Subscription,
    private readonly feed: (alarm: Alarm) => void,
  ) {
    this.enter('starting', options.patienceMs);
    this.on(interval(START_CHECK_MS), () => emit({ type: 'check-start' }));
  }

  push(input: HandshakeInput | Alarm): void {
    if (input.type === 'output') this.output(input.bytes);
    else if (input.type === 'mark') this.follow(input.mark);
    else if (input.type === 'run') this.run(input.text, input.timeoutMs);
    else if (input.type === 'stop') this.stop();
    else if (input.type === 'close') this.close();
    else if (input.type === 'exit') this.leave(input.exitCode);
    else if (!input.owner.closed) input.act();
  }

  private output(bytes: Uint8Array): void {
    const { writer } = this;
    if (writer === 'padding') {
      const rest = bytes.indexOf(LF) + 1;
      if (rest > 0) this.changeWriter('others');
      if (rest > 0 && rest < bytes.length) this.output(bytes.subarray(rest));
      return;
    }
    const isPrinted = this.offer?.progress === 'started' && writer !== 'hooks';
    if (this.offer?.backlog) this.offer.backlog.bytes += bytes.length;
    if (isPrinted || !this.hidesOutput) this.emit({ type: 'output', bytes, isPrinted });
    if (!isPrinted && writer) this.emit({ type: 'interlude', bytes, writer: writer === 'hooks' ? 'others' : writer });
  }

  private follow(mark: Mark): void {
    if (mark.kind === 'start') this.start();
    else if (mark.kind === 'end') this.finish(mark.exitCode);
    else if (mark.kind === 'cwd') this.emit({ type: 'cwd', cwd: mark.cwd });
    else if (mark.kind !== 'property') return;
    else if (mark.key === 'Idle' || mark.key === 'Ready') this.pause(mark.key, mark.value);
    else if (mark.key === 'Warned') this.noteLag();
    else if (mark.key === 'Writer') this.changeWriter(mark.value as MarkedWriter);
    else if (mark.key === 'Screen' && mark.value === 'hide') this.hide();
    else if (mark.key === 'Screen') this.emit({ type: 'clear-screen' });
  }

  private hide(): void {
    this.hidesOutput = true;
    this.changeWriter('editor');
  }

  private changeWriter(writer: MarkedWriter): void {
    // What an editor has left unfinished must not be joined to the next one's.
    if (this.writer === 'editor' && writer !== 'editor')
      this.emit({ type: 'interlude', bytes: new Uint8Array(), writer: 'others' });
    this.writer = writer;
  }

  private run(text: string, timeoutMs: number | undefined): void {
    if (this.offer) throw new RangeError('A command was asked for before the last had settled. Queue them.');
    this.offer = {
      text,
      timeoutMs,
      progress: 'waiting',
      isToldToStop: false,
      startedAt: 0,
    };
    this.deliver();
  }

  /** The shell waits for the host, which it does only between commands. */
  private pause(at: 'Idle' | 'Ready', ticket: string): void {
    const { state, offer } = this;
    if (state === 'closing') return;
    this.hidesOutput = false;
    if (at === 'Ready' || !this.writer) this.changeWriter('others');
    this.ticket = ticket;
    if (at === 'Ready') this.enter('ready');
    // A shell that keeps coming back to Idle gets no new deadline for that.
    else if (state !== 'starting' && state !== 'prompting') this.enter('prompting', this.options.patienceMs);
    // One that was delivered and never started has been put off by the shell, or taken away by a stray signal.
    if (offer && offer.progress !== 'waiting')
      this.settle({ ran: offer.progress !== 'delivered', exitCode: offer.exitCode, shellExited: false });
    if (at === 'Idle') this.release();
    else if (state === 'starting') this.emit({ type: 'opened' });
    this.deliver();
  }

  private release(): void {
    this.rearming.unsubscribe();
    this.rearming = this.on(doublingDelays(FIRST_REARM_MS), () => this.emit({ type: 'rearm' }));
    this.emit({ type: 'release', ticket: this.ticket });
  }

  private deliver(): void {
    const { offer, ticket } = this;
    if (this.state !== 'ready' || !offer) return;
    offer.progress = 'delivered';
    this.enter('delivered', this.options.patienceMs + Math.floor(offer.text.length / CHARACTERS_PER_MS));
    this.emit({ type: 'deliver', ticket, text: offer.text });
  }

  private start(): void {
    const { offer } = this;
    if (offer?.progress !== 'delivered') return;
    offer.progress = 'started';
    offer.startedAt = asyncScheduler.now();
    this.emit({ type: 'started' });
    if (this.state === 'closing') return;
    this.enter('running');
    if (offer.isToldToStop) this.escalate(offer);
    else this.within(offer.timeoutMs, () => this.timeOut(offer));
  }

  private finish(exitCode: number | undefined): void {
    const { offer } = this;
    if (offer?.progress !== 'started') return;
    offer.progress = 'ended';
    this.changeWriter('others');
    offer.exitCode = exitCode;
    const { patienceMs } = this.options;
    if (this.state === 'closing') offer.isKilled = true;
    else this.enter('ending', offer.isToldToStop ? Math.min(ABANDON_MS, patienceMs) : patienceMs);
    this.emit({ type: 'ended' });
  }

  private timeOut(offer: Offer): void {
    if (offer.isToldToStop) return;
    this.emit({ type: 'timed-out' });
    this.stop();
  }

  private stop(): void {
    const { offer, state } = this;
    if (!offer || offer.isToldToStop) return;
    offer.isToldToStop = true;
    if (offer.progress === 'waiting') this.settle({ ran: false, exitCode: undefined, shellExited: false });
    else if (state === 'running') this.escalate(offer);
    // A signal before the start would drop the command without a word, and one after the end has nothing to stop.
    else if (state !== 'closing') this.within(ABANDON_MS, () => this.expire());
  }

  private escalate(offer: Offer): void {
    if (!this.options.isLossless) offer.backlog = { since: asyncScheduler.now(), bytes: 0 };
    const steps$ = of({ ageMs: asyncScheduler.now() - offer.startedAt }).pipe(escalation());
    this.on(steps$, (step) => (step.type === 'abandon' ? this.within(0, () => this.abandon(offer)) : this.emit(step)));
  }

  /** The far side has answered the stop. If that came soon, the link holds little back. */
  private noteLag(): void {
    const { offer } = this;
    if (offer?.backlog && asyncScheduler.now() - offer.backlog.since < ABANDON_MS / 2) offer.backlog = undefined;
  }

  /** Gives the shell up, once the output that was on its way has come. */
  private abandon(offer: Offer, before = 0, step = 0): void {
    const backlog = offer.backlog?.bytes ?? 0;
    if (backlog - before < BACKLOG.bytesPerStep || backlog > BACKLOG.maxBytes || step === BACKLOG.maxSteps)
      this.close();
    else this.within(BACKLOG.stepMs, () => this.abandon(offer, backlog, step + 1));
  }

  private expire(): void {
    const { state } = this;
    if (state === 'closing') this.leave(undefined);
    else if (state !== 'ready' && state !== 'running') {
      this.emit({ type: 'stuck', state });
      this.close();
    }
  }

  private close(): void {
    if (this.state === 'closing') return;
    this.enter('closing', HANG_UP_MS);
    this.emit({ type: 'hang-up' });
  }

  private leave(exitCode: number | undefined): void {
    const { offer } = this;
    if (offer) {
      const ran = offer.progress === 'delivered' ? !this.options.isLossless : offer.progress !== 'waiting';
      // The code of a shell that we have ended says nothing of a command that had ended before.
      const own = this.state === 'closing' ? offer.exitCode : undefined;
      const isKilled = offer.isKilled || (this.state === 'closing' && ran && offer.progress !== 'ended');
      this.settle({ ran, exitCode: own ?? exitCode, shellExited: true, ...(isKilled && { isKilled }) });
    }
    this.emit({ type: 'gone', exitCode });
  }

  private settle(outcome: Outcome): void {
    const wasRunning = this.offer?.progress === 'started';
    this.offer = undefined;
    if (wasRunning) this.emit({ type: 'ended' });
    this.emit({ type: 'settled', outcome });
  }

  private enter(state: State, limitMs?: number): void {
    this.state = state;
    this.timersOfState.unsubscribe();
    this.timersOfState = new Subscription();
    this.lifetime.add(this.timersOfState);
    if (limitMs !== undefined) this.within(limitMs, () => this.expire());
  }

  private within(ms: number | undefined, expired: () => void): void {
    this.on(deadline(ms), (step) => (step === 'expired' ? expired() : this.emit({ type: 'catch-up' })));
  }

  /** Follows a timer for as long as the state lasts. */
  private on<T>(timer$: Observable<T>, act: (value: T) => void): Subscription {
    const owner = new Subscription();
    this.timersOfState.add(owner);
    owner.add(timer$.subscribe((value) => this.feed({ type: 'alarm', owner, act: () => act(value) })));
    return owner;
  }
}

function doublingDelays(firstMs: number): Observable<number> {
  return of(firstMs).pipe(
    expand((ms) => timer(ms).pipe(map(() => ms * 2))),
    skip(1),
  );
}
