import { filter, firstValueFrom, interval, map, merge, Subject, tap, timer } from 'rxjs';
import type { ShellTransport } from '../../drivers/shell/transport.js';
import { type CommandEvent, commandEvents } from '../../operators/commands/command-events.js';
import { type MarkEvent, marks } from '../../operators/commands/marks.js';
import { after } from '../after.js';
import { ShellError } from '../errors.js';
import type { LiveScreen } from '../live-screen.js';
import { CANCEL, echoOf } from './echo.js';

/** What a session runs, and tells of its progress. */
export interface Job {
  readonly text: string;
  /** Called just before the text is handed over. Returns false if it is no longer wanted. */
  claim(): boolean;
  start(session: Session): void;
  print(bytes: Uint8Array): void;
  /** The shell has reported the end, and is only tidying up. */
  stop(): void;
}

/** `ran` is false only when it is certain that the command never started. */
export interface Outcome {
  readonly ran: boolean;
  readonly exitCode: number;
  readonly shellExited: boolean;
}

interface Turn {
  readonly job: Job;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
  state: 'waiting' | 'delivered' | 'started';
  exitCode?: number;
}

const FIRST_REARM_MS = 500;
const LOGIN_CHECK_MS = 100;

/** One shell process, from its start to its exit. It feeds the screen, and runs one job at a time. */
export class Session {
  cwd: string | undefined;
  hasExited = false;
  /** Known once the shell has exited. */
  exports = '';
  /** Whether the running command has switched to the alternate screen. */
  isFullscreen = false;
  /** Resolves when nothing of the shell is left. */
  readonly ended: Promise<void>;
  private readonly readiness = new Subject<void>();
  private readyTicket: string | undefined;
  private turn: Turn | undefined;
  private hidden = false;
  private cancelRearm = (): void => {};
  private cancelStuck = (): void => {};

  constructor(
    readonly transport: ShellTransport,
    nonce: string,
    readonly screen: LiveScreen,
  ) {
    screen.pty = transport as never;
    const fullscreen = screen.events$.subscribe((event) => {
      if (event.type === 'alternate-screen') this.isFullscreen = event.active;
    });
    transport.data$
      .pipe(
        marks({ nonce }),
        tap((event) => this.follow(event)),
        filter((event) => event.type === 'output' || event.mark.kind === 'start' || event.mark.kind === 'end'),
        commandEvents(),
      )
      .subscribe((event) => this.report(event));

    this.ended = transport.exited.then(async ({ exitCode }) => {
      this.hasExited = true;
      this.exports = transport.exports();
      this.cancelRearm();
      this.cancelStuck();
      fullscreen.unsubscribe();
      const { turn } = this;
      this.turn = undefined;
      turn?.job.stop();
      await transport.close();
      const ran = turn?.state === 'started' || (turn?.state === 'delivered' && !transport.isLossless);
      turn?.resolve({ ran, exitCode, shellExited: true });
    });
  }

  /** Resolves when the shell first waits for a command. Otherwise ends it, and throws with the screen. */
  async started(timeoutMs: number): Promise<void> {
    const { transport } = this;
    const failure = await firstValueFrom(
      merge(
        this.readiness.pipe(map(() => undefined)),
        transport.exited.then(
          ({ exitCode }) =>
            ['START_FAILED', `The shell, or the way to it, ended with code ${exitCode} before it was ready.`] as const,
        ),
        timer(Math.min(timeoutMs, 2 ** 31 - 1)).pipe(
          map(
            () =>
              [
                'START_TIMEOUT',
                `The shell was not ready after ${timeoutMs} ms. Check what it is waiting for, or raise startTimeoutMs.`,
              ] as const,
          ),
        ),
        interval(LOGIN_CHECK_MS).pipe(
          filter(() => transport.isAskingToLogIn()),
          map(
            () =>
              [
                'LOGIN_PROMPT',
                'The connection asks a question. Make it work without one: use a key or an agent, and a known host.',
              ] as const,
          ),
        ),
      ),
    );
    if (!failure) return;
    const error = new ShellError(failure[0], failure[1], this.screen.look({ partial: true }));
    await this.close();
    throw error;
  }

  /** Ends the shell and rejects if it does not ask for the job within `readyTimeoutMs`. */
  run(job: Job, readyTimeoutMs: number): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.hasExited) {
        resolve({ ran: false, exitCode: 1, shellExited: true });
        return;
      }
      this.turn = { job, resolve, reject, state: 'waiting' };
      this.cancelStuck = after(readyTimeoutMs, () => this.giveUpIfStuck(readyTimeoutMs));
      this.guarded(() => this.deliver());
    });
  }

  async close(): Promise<void> {
    await this.transport.close();
    await this.ended;
  }

  private follow(event: MarkEvent): void {
    if (event.type === 'output') {
      if (!this.hidden) this.screen.push(event.bytes);
      return;
    }
    const { mark } = event;
    if (mark.kind === 'cwd') this.cwd = mark.cwd;
    if (mark.kind !== 'property') return;
    if (mark.key === 'Idle') this.guarded(() => this.idle(mark.value));
    else if (mark.key === 'Ready') this.guarded(() => this.ready(mark.value));
    else if (mark.key !== 'Screen') this.transport.note(mark.key, mark.value);
    else if (mark.value === 'hide') this.hidden = true;
    else this.screen.push({ type: 'reset' });
  }

  private report(event: CommandEvent): void {
    const { turn } = this;
    if (!turn) return;
    if (event.type === 'start' && turn.state === 'delivered') {
      // The last command may have been killed on the alternate screen, and fish's editor leaves bracketed paste on.
      this.draw(`${this.isFullscreen ? '\x1b[?1049l' : ''}\x1b[?2004l${echoOf(turn.job.text)}`);
      turn.state = 'started';
      turn.job.start(this);
    } else if (event.type === 'output' && turn.state === 'started') {
      turn.job.print(event.bytes);
    } else if (event.type === 'end' && turn.state === 'started') {
      turn.exitCode = event.exitCode;
      turn.job.stop();
    }
  }

  private idle(ticket: string): void {
    const { turn } = this;
    this.readyTicket = undefined;
    this.hidden = false;
    this.draw(CANCEL);
    if (turn?.state === 'started') {
      this.turn = undefined;
      turn.resolve({ ran: true, exitCode: turn.exitCode ?? 1, shellExited: false });
    } else if (turn) {
      // The shell has put the command off, or a stray signal took it away before it had started it.
      turn.state = 'waiting';
    }
    this.transport.release(ticket);
    this.rearmAfter(FIRST_REARM_MS);
  }

  private rearmAfter(ms: number): void {
    this.cancelRearm();
    this.cancelRearm = after(ms, () => {
      this.transport.rearm();
      this.rearmAfter(ms * 2);
    });
  }

  private ready(ticket: string): void {
    this.cancelRearm();
    this.hidden = false;
    this.readyTicket = ticket;
    this.readiness.next();
    this.deliver();
  }

  private deliver(): void {
    const { turn, readyTicket } = this;
    if (turn?.state !== 'waiting' || readyTicket === undefined) return;
    this.cancelStuck();
    if (!turn.job.claim()) {
      this.turn = undefined;
      turn.resolve({ ran: false, exitCode: 0, shellExited: false });
      return;
    }
    this.readyTicket = undefined;
    turn.state = 'delivered';
    this.transport.deliver(readyTicket, turn.job.text);
  }

  /** A shell that we cannot reach is of no use, so it is closed. */
  private guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.abandon(error);
    }
  }

  private giveUpIfStuck(waitedMs: number): void {
    // It may be the host that was held up.
    this.transport.drain();
    if (this.turn?.state !== 'waiting') return;
    const message =
      `The shell was not back at its prompt after ${waitedMs} ms, so it was closed, and this command was not run. ` +
      'An earlier command or a prompt hook has broken it. Run the command again.';
    this.abandon(new ShellError('START_TIMEOUT', message, this.screen.look({ partial: true })));
  }

  private abandon(error: unknown): void {
    const { turn } = this;
    this.turn = undefined;
    void this.close().then(() => turn?.reject(error));
  }

  private draw(text: string): void {
    this.screen.push(Buffer.from(text));
  }
}
