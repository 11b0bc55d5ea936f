import { from, map, merge, Subject } from 'rxjs';
import { type CommandSetup, isPlain, type PreparedCommand } from '../../drivers/shell/command-setup.js';
import type { ShellTransport, StopSignal } from '../../drivers/shell/transport.js';
import { marks } from '../../operators/commands/marks.js';
import { handshake } from '../../operators/shell/handshake.js';
import type { HandshakeEffect, HandshakeInput, Outcome } from '../../operators/shell/handshake-messages.js';
import type { Layout } from '../../operators/text/lay-out.js';
import { ShellError, type ShellErrorCode } from '../errors.js';
import { deferred } from './deferred.js';
import type { Display } from './display.js';
import { RC_TROUBLES, whyEnded } from './start-failures.js';

/** Takes what a job prints, in the session's place. What is the job's own it hands back to `Session.print`. */
export interface Diversion {
  /** While it is, the terminal is not the job's to type at. */
  readonly isTaken: boolean;
  /** The shell that has been entered last. */
  readonly guest: { close(): Promise<void> } | undefined;
  push(bytes: Uint8Array): void;
  end(): void;
}

/** What a session runs, and tells of its progress. */
export interface Job {
  readonly text: string;
  readonly setup: CommandSetup;
  readonly timeoutMs: number | undefined;
  readonly doorway?: Diversion;
  /** Its next output lands here. It is told before it starts, and after each resize. */
  place(layout: Omit<Layout, 'offset'>): void;
  start(): void;
  print(bytes: Uint8Array): void;
  timeOut(): void;
  /** This signal has reached it. */
  hit(signal: StopSignal): void;
  /** The shell has reported the end, and is only tidying up. */
  end(): void;
}

/** One shell process, from its start to its exit. It carries out the effects of the handshake, and decides nothing. */
export class Session {
  cwd: string | undefined;
  hasExited = false;
  /** Resolves when the shell first waits for a command. Otherwise rejects, with the screen, once it has ended. */
  readonly opened: Promise<void>;
  /** Resolves when nothing of the shell is left. */
  readonly ended: Promise<void>;
  private readonly requests = new Subject<HandshakeInput>();
  private readonly opening = deferred<void>();
  private readonly ending = deferred<void>();
  private turn: { job: Job; command: PreparedCommand; settle(outcome: Outcome): void; failure?: unknown } | undefined;
  private startFailure: unknown;

  constructor(
    readonly transport: ShellTransport,
    nonce: string,
    readonly display: Display,
    readonly patienceMs: number,
  ) {
    this.opened = this.opening.promise;
    this.ended = this.ending.promise;
    const exit$ = from(transport.exited).pipe(map(({ exitCode }) => ({ type: 'exit', exitCode }) as const));
    const effects = merge(this.requests, transport.data$.pipe(marks({ nonce })), exit$)
      .pipe(handshake({ patienceMs, isLossless: transport.isLossless }))
      .subscribe((effect) => {
        try {
          this.carryOut(effect);
        } catch (error) {
          this.abandon(error);
        }
      });
    effects.add(display.resizes$.subscribe(() => this.placeJob()));
  }

  /** Rejects if the shell had to be given up before it started the job. */
  async run(job: Job): Promise<Outcome> {
    if (this.hasExited) return { ran: false, exitCode: undefined, shellExited: true };
    const { promise, resolve } = deferred<Outcome>();
    const command = isPlain(job.setup) ? { text: job.text } : this.transport.prepare(job.text, job.setup);
    const turn: Session['turn'] = { job, command, settle: resolve };
    this.turn = turn;
    this.requests.next({ type: 'run', text: command.text, extraLength: command.extraLength, timeoutMs: job.timeoutMs });
    const outcome = await promise;
    if (command.close) await command.close();
    if (outcome.shellExited) await this.ended;
    if (turn.failure && !outcome.ran) throw turn.failure;
    return outcome;
  }

  /** Tells the job the screen's size, and where the cursor is. */
  placeJob(): void {
    const screen = this.turn && this.display.screen.lastLook();
    if (screen) this.turn?.job.place({ cols: screen.cols, rows: screen.rows, x: screen.cursor.x, y: screen.cursor.y });
  }

  /** Shows bytes as the running job's output. */
  print(bytes: Uint8Array): void {
    this.display.screen.push(bytes);
    this.turn?.job.print(bytes);
  }

  stopJob(): void {
    this.requests.next({ type: 'stop' });
  }

  close(): Promise<void> {
    this.requests.next({ type: 'close' });
    return this.ended;
  }

  private carryOut(effect: HandshakeEffect): void {
    const { transport, display, turn } = this;
    switch (effect.type) {
      case 'output':
        transport.rcWatch?.notePrinting();
        if (!effect.isPrinted) display.screen.push(effect.bytes);
        else if (turn?.job.doorway) turn.job.doorway.push(effect.bytes);
        else this.print(effect.bytes);
        break;
      case 'clear-screen':
        display.screen.push({ type: 'reset' });
        break;
      case 'cwd':
        this.cwd = effect.cwd;
        break;
      case 'note':
        transport.note(effect.key, effect.value);
        break;
      case 'release':
        display.startPrompt();
        transport.release(effect.ticket);
        break;
      case 'rearm':
        transport.rearm();
        break;
      case 'deliver':
        transport.deliver(effect.ticket, effect.text);
        break;
      case 'signal':
        if (transport.signal(effect.signal, effect.repeat)) turn?.job.hit(effect.signal);
        break;
      case 'check-start':
        this.checkStart();
        break;
      case 'catch-up':
        transport.drain();
        break;
      case 'opened':
        this.opening.resolve();
        break;
      case 'started':
        display.startCommand(turn?.job.text ?? '', this.cwd);
        this.placeJob();
        turn?.job.start();
        turn?.command.start?.();
        break;
      case 'timed-out':
        turn?.job.timeOut();
        break;
      case 'ended':
        turn?.job.doorway?.end();
        display.endOutput();
        turn?.job.end();
        break;
      case 'settled':
        this.turn = undefined;
        display.endCommand(effect.outcome.exitCode);
        turn?.settle(effect.outcome);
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

  private checkStart(): void {
    // Only a look at the screen is sure to bring `isFullscreen` up to date.
    if (this.transport.rcWatch?.isActive) this.display.screen.lastLook();
    const trouble = this.transport.rcWatch?.check(this.display.isFullscreen);
    if (trouble) this.abandon(this.errorOf('START_FAILED', RC_TROUBLES[trouble]));
    // The question may only just have been read, and reaches the screen when the handshake is done with this effect.
    else if (this.transport.isAskingToLogIn())
      queueMicrotask(() => this.abandon(this.errorOf('LOGIN_PROMPT', ASKS_TO_LOG_IN)));
  }

  /** A shell that we cannot reach is of no use, so it is closed. */
  private abandon(error: unknown): void {
    this.startFailure ??= error;
    if (this.turn) this.turn.failure ??= error;
    void this.close();
  }

  private async leave(exitCode: number | undefined): Promise<void> {
    this.hasExited = true;
    const closed = this.transport.close();
    // Otherwise it is a process that we may not signal, such as a carrier under sudo, and nothing can be waited for.
    if (exitCode !== undefined) await closed;
    const message = whyEnded(exitCode, this.transport.rcWatch?.isActive ?? false);
    if (this.opening.isPending) this.opening.reject(this.startFailure ?? this.errorOf('START_FAILED', message));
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
