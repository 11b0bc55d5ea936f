import { filter, from, map, merge, Observable, Subject, type Subscriber, type Subscription } from 'rxjs';
import { type CommandSetup, isPlain, type PreparedCommand } from '../../drivers/shell/command-setup.js';
import { parseReport } from '../../drivers/shell/reports.js';
import type { Delivery, ShellTransport, StopSignal } from '../../drivers/shell/transport.js';
import { type MarkEvent, marks } from '../../operators/commands/marks.js';
import { unquoteWord } from '../../operators/commands/shell-word.js';
import { answeredSteps } from '../../operators/shell/answered-steps.js';
import { betweenCommands, type Interlude } from '../../operators/shell/between-commands.js';
import { handshake } from '../../operators/shell/handshake.js';
import type { HandshakeEffect, HandshakeInput, Outcome } from '../../operators/shell/handshake-messages.js';
import { withoutProtocol } from '../../operators/shell/without-protocol.js';
import { ShellError, type ShellErrorCode } from '../errors.js';
import { deferred } from './deferred.js';
import type { Display } from './display.js';
import { type CommandOutput, Foreground } from './foreground.js';
import type { Meanwhile } from './meanwhile.js';
import { RC_TROUBLES, whyEnded, whyUnanswered } from './start-failures.js';

/** How long an entered shell may take to answer a ping. */
const ANSWER_MS = 5000;

/** One attempt to have one shell process run a command. */
export interface Offer {
  readonly text: string;
  readonly setup: CommandSetup;
  readonly timeoutMs: number | undefined;
  /** Tells the command to stop. */
  readonly stop$: Observable<void>;
  /** It is a script of ours, of which the screen shows nothing. */
  readonly isQuiet?: boolean;
}

export type OfferEvent =
  /** `isNewShell` is true for the first command of a shell that has replaced another. */
  | { readonly type: 'started'; readonly foreground: Foreground; readonly isNewShell: boolean }
  | CommandOutput
  | { readonly type: 'timed-out' }
  /** This signal has reached the command. */
  | { readonly type: 'signalled'; readonly signal: StopSignal }
  /** The shell has reported the end, and is only tidying up. */
  | { readonly type: 'ended' }
  /** The last, and the only one that always comes. */
  | { readonly type: 'settled'; readonly outcome: Outcome };

/** Where the effects that concern the open offer go. */
interface Listener {
  readonly text: string;
  readonly isPiped: boolean;
  readonly isQuiet?: boolean;
  readonly prepared: PreparedCommand;
  readonly events: Subscriber<OfferEvent>;
  delivery?: Delivery;
  sending?: Subscription;
  /** The far side has replaced the shell while this command ran. */
  hasCostShell?: boolean;
  /** Rejects the offer, though it cannot be known that the command did not run. */
  rejection?: ShellError;
}

/** One shell process, from its start to its exit. It carries out the effects of the handshake. */
export class Session {
  cwd: string | undefined;
  /** The folder of the shell that this one has replaced, until the runner has compared the two. */
  promisedCwd: string | undefined;
  hasExited = false;
  /** Whether no command has started yet in a shell that has replaced another. */
  isReplacement = false;
  /** Resolves when the shell first waits for a command. Otherwise rejects, with the screen, once it has ended. */
  readonly opened: Promise<void>;
  /** Resolves when nothing of the shell is left. */
  readonly ended: Promise<void>;
  private readonly requests = new Subject<HandshakeInput>();
  private readonly interludes = new Subject<Interlude>();
  readonly answers = new Subject<void>();
  private readonly opening = deferred<void>();
  private readonly ending = deferred<void>();
  private listener: Listener | undefined;
  private foreground: Foreground | undefined;
  /** From the start of a quiet command to the end of the next prompt, since the last prompt is still on the screen. */
  private isHushed = false;
  /** Why the shell was given up. */
  private failure: unknown;

  constructor(
    readonly transport: ShellTransport,
    nonce: string,
    readonly display: Display,
    meanwhile: Meanwhile,
    readonly patienceMs: number,
  ) {
    this.opened = this.opening.promise;
    this.ended = this.ending.promise;
    this.interludes.pipe(betweenCommands()).subscribe((bytes) => meanwhile.append(bytes));
    transport.piped$?.subscribe(({ bytes, isLate }) =>
      isLate ? meanwhile.append(bytes) : this.foreground?.pushPiped(bytes),
    );
    const exit$ = from(transport.exited).pipe(map(({ exitCode }) => ({ type: 'exit', exitCode }) as const));
    const printed$ = transport.data$.pipe(
      marks({ nonce }),
      filter((event) => !this.passReport(event)),
      withoutProtocol(nonce),
    );
    const effects = merge(this.requests, printed$, exit$)
      .pipe(handshake({ patienceMs, isLossless: transport.isLossless }))
      .subscribe((effect) => {
        try {
          this.carryOut(effect);
        } catch (error) {
          this.abandon(error);
        }
      });
    effects.add(display.resizes$.subscribe(() => this.foreground?.place()));
  }

  /** For an entered shell it runs out before the handshake's patience, whose error would not say that the connection is lost. */
  get answerMs(): number {
    return this.transport.giveUp ? Math.min(ANSWER_MS, 0.9 * this.patienceMs) : this.patienceMs;
  }

  /** Only one offer may be open at a time. It fails if the shell had to be given up before it started the command. */
  offer({ text, setup, timeoutMs, stop$, isQuiet }: Offer): Observable<OfferEvent> {
    return new Observable((events) => {
      if (this.hasExited) {
        events.next({ type: 'settled', outcome: { ran: false, exitCode: undefined, shellExited: true } });
        events.complete();
        return;
      }
      const prepared = isPlain(setup) ? { text } : this.transport.prepare(text, setup);
      this.listener = { text, isPiped: setup.isPiped === true, isQuiet, prepared, events };
      if (this.transport.giveUp) this.sendInPieces(this.listener);
      events.add(stop$.subscribe(() => this.requests.next({ type: 'stop' })));
      this.requests.next({ type: 'run', text: prepared.text, timeoutMs });
    });
  }

  close(): Promise<void> {
    this.requests.next({ type: 'close' });
    return this.ended;
  }

  private passReport(event: MarkEvent): boolean {
    if (event.type === 'mark' && event.mark.kind === 'property' && event.mark.key === 'Ready') this.isHushed = false;
    const report = event.type === 'mark' && event.mark.kind === 'property' && parseReport(event.mark, unquoteWord);
    if (!report) return false;
    if (report.type === 'heard') this.answers.next();
    if (report.type === 'replaced') {
      this.isReplacement = true;
      this.promisedCwd ??= this.cwd;
      if (this.listener && this.foreground) this.listener.hasCostShell = true;
    }
    this.transport.hear(report);
    // The handshake learns from this one how far the output lags behind.
    return report.type !== 'warned';
  }

  private carryOut(effect: HandshakeEffect): void {
    const { transport, display, listener } = this;
    switch (effect.type) {
      case 'output':
        transport.rcWatch?.notePrinting();
        if (!this.isHushed) (effect.isPrinted ? this.foreground : display.screen)?.push(effect.bytes);
        else {
          display.answer(effect.bytes);
          if (effect.isPrinted) listener?.events.next({ type: 'output', bytes: effect.bytes });
        }
        break;
      case 'interlude':
        this.interludes.next(effect);
        break;
      case 'clear-screen':
        display.clear();
        break;
      case 'cwd':
        this.cwd = effect.cwd;
        transport.hear(effect);
        break;
      case 'release':
        if (!this.isHushed) display.startPrompt();
        transport.release(effect.ticket);
        break;
      case 'rearm':
        transport.rearm?.();
        break;
      case 'deliver':
        if (listener) listener.delivery = transport.deliver(effect.ticket, effect.text);
        this.answers.next();
        break;
      case 'signal':
        if (transport.signal(effect.signal, effect.repeat))
          listener?.events.next({ type: 'signalled', signal: effect.signal });
        break;
      case 'check-start':
        this.checkStart();
        break;
      case 'catch-up':
        transport.pty.drain();
        break;
      case 'opened':
        this.opening.resolve();
        break;
      case 'started':
        if (listener) this.start(listener);
        break;
      case 'timed-out':
        listener?.events.next({ type: 'timed-out' });
        break;
      case 'ended':
        listener?.prepared.end?.();
        this.foreground?.end();
        this.foreground = undefined;
        if (!listener?.isQuiet) display.endOutput();
        listener?.events.next({ type: 'ended' });
        break;
      case 'settled':
        this.listener = undefined;
        if (!listener?.isQuiet) display.endCommand(effect.outcome.exitCode);
        if (listener) this.settle(listener, effect.outcome).catch((error) => listener.events.error(error));
        break;
      case 'stuck':
        this.abandon(this.errorOf('START_TIMEOUT', whyStuck(effect.state, this.patienceMs)));
        break;
      case 'hang-up':
        void transport.close();
        break;
      case 'gone':
        void this.leave(effect.exitCode);
        break;
    }
  }

  /** The first answer is the shell's being ready, since the connection may have died on its way there. */
  private sendInPieces(listener: Listener): void {
    const { transport } = this;
    const steps$ = this.answers.pipe(answeredSteps(this.answerMs));
    listener.sending = steps$.subscribe((step) => {
      if (step === 'send') transport.write(listener.delivery?.next() ?? '');
      else if (step === 'catch-up') transport.pty.drain();
      else {
        listener.rejection = whyUnanswered(listener.delivery?.isComplete ?? false);
        transport.giveUp?.();
      }
    });
  }

  private start({ text, isPiped, isQuiet, prepared, events, sending }: Listener): void {
    sending?.unsubscribe();
    const foreground = new Foreground(this.transport, this.display, this.patienceMs, isPiped && !this.transport.piped$);
    this.foreground = foreground;
    foreground.output$.subscribe((event) => events.next(event));
    if (isQuiet) this.isHushed = true;
    else this.display.startCommand(text, this.cwd);
    foreground.place();
    if (isPiped) foreground.refuseEditors();
    events.next({ type: 'started', foreground, isNewShell: this.isReplacement });
    if (!isQuiet) this.isReplacement = false;
    prepared.start?.();
  }

  private async settle(listener: Listener, outcome: Outcome): Promise<void> {
    const { prepared, events, sending, hasCostShell, rejection } = listener;
    sending?.unsubscribe();
    await prepared.close?.();
    if (outcome.shellExited) await this.ended;
    if (rejection) throw rejection;
    if (this.failure && !outcome.ran) throw this.failure;
    events.next({ type: 'settled', outcome: hasCostShell ? { ...outcome, shellExited: true } : outcome });
    events.complete();
  }

  private checkStart(): void {
    // Only a look at the screen is sure to bring `isFullscreen` up to date.
    if (this.transport.rcWatch?.isActive) this.display.screen.lastLook();
    const trouble = this.transport.rcWatch?.check(this.display.isFullscreen);
    if (trouble) this.abandon(this.errorOf('START_FAILED', RC_TROUBLES[trouble]));
    // The question may only just have been read, and reaches the screen when the handshake is done with this effect.
    else if (this.transport.isAskingToLogIn?.())
      queueMicrotask(() => this.abandon(this.errorOf('LOGIN_PROMPT', ASKS_TO_LOG_IN)));
  }

  /** A shell that we cannot reach is of no use, so it is closed. */
  private abandon(error: unknown): void {
    this.failure ??= error;
    void this.close();
  }

  private async leave(exitCode: number | undefined): Promise<void> {
    this.hasExited = true;
    const closed = this.transport.close();
    // Otherwise it is a process that we may not signal, such as a carrier under sudo, and nothing can be waited for.
    if (exitCode !== undefined) await closed;
    if (this.opening.isPending) {
      const shown = this.display.screen.lastLook()?.text({ joinWrapped: true }) ?? '';
      const message = whyEnded(exitCode, this.transport.rcWatch?.isActive ?? false, shown);
      this.opening.reject(this.failure ?? this.errorOf('START_FAILED', message));
    }
    this.ending.resolve();
  }

  private errorOf(code: ShellErrorCode, message: string): ShellError {
    return new ShellError(code, message, this.display.screen.lastLook());
  }
}

const ASKS_TO_LOG_IN =
  'The connection asks a question. Make it work without one: use a key or an agent, and a known host. Or run it as a command, answer, and enter() it.';

function whyStuck(state: string, ms: number): string {
  if (state === 'starting')
    return `The shell was not ready after ${ms} ms. Check what it is waiting for, or raise startTimeoutMs.`;
  const what = state === 'prompting' ? 'was not back at its prompt' : 'had not started the command';
  return (
    `The shell ${what} after ${ms} ms, so it was closed, and this command was not run. ` +
    'It was stopped, or an earlier command or a prompt hook has broken it. Run the command again.'
  );
}
