import type { Observable } from 'rxjs';
import { forceJob, sendSignal } from '../../process/end-processes.js';
import { descendants, foregroundGroupOf, startTimeOf } from '../../process/process-table.js';
import { endsWithin } from '../../pty/ends-within.js';
import type { ShellProgram } from '../../pty/program.js';
import type { PtyExit } from '../../pty/pty-process.js';
import type { Activity } from '../probe.js';
import type { Report } from '../reports.js';
import type { Delivery, ShellTransport, StopSignal, TransportOptions } from '../transport.js';
import { PING, scriptLines } from './far-lines.js';
import { startScript } from './far-scripts.js';
import { FarTransport } from './far-transport.js';

/** How long the shell gets to leave, and to end its jobs. */
const LEAVE_MS = 4000;
/** The most that another shell can be sent, if the connection dies while a command goes out. */
const PIECE_CHARACTERS = 32 * 1024;

/** The terminal of another shell's running command, while a shell of ours has it. */
export interface EnteredPty {
  readonly outer: ShellTransport;
  /** What that shell prints. The outer shell does not get it. */
  readonly data$: Observable<Uint8Array>;
  readonly exited: Promise<PtyExit>;
  /** False once that shell is known to have gone. Input would then reach something else. */
  readonly isOpen: boolean;
  interruptOuter(): void;
  /** Gives the terminal back to the outer command, though no end was reported. */
  abandon(): void;
}

/** A shell that a command of another shell has led to. It is inspected and signalled only if it runs among our processes. */
export class EnteredTransport extends FarTransport {
  readonly pty: ShellProgram;
  readonly data$: Observable<Uint8Array>;
  readonly exited: Promise<PtyExit>;
  protected readonly isEntered = true;
  private nearPid: number | undefined;

  constructor(
    private readonly loan: EnteredPty,
    options: TransportOptions,
  ) {
    super(options);
    this.pty = loan.outer.pty;
    this.data$ = loan.data$;
    this.exited = loan.exited;
    this.write(scriptLines(startScript(options)));
  }

  override write(data: string | Uint8Array): void {
    if (this.loan.isOpen) this.loan.outer.write(data);
  }

  override deliver(ticket: string, text: string): Delivery {
    let isComplete = false;
    const pieces = inPieces(this.linesOf(ticket, text));
    return {
      next(): string {
        const { value, done } = pieces.next();
        isComplete ||= done === true;
        return value ?? '';
      },
      get isComplete(): boolean {
        return isComplete;
      },
    };
  }

  giveUp(): void {
    this.askToEnd();
    this.loan.abandon();
  }

  get hasLeft(): boolean {
    return !this.loan.isOpen || this.loan.outer.hasLeft === true;
  }

  isSeenAlive(): boolean {
    const { near } = this;
    return near !== undefined && descendants(this.pty.pid)?.includes(near) === true;
  }

  override hear(report: Report): void {
    super.hear(report);
    if (report.type !== 'identity') return;
    const pid = Number(report.pid);
    // A process on another host, or in a container, can have the number of one of ours.
    const isNear = descendants(this.pty.pid)?.includes(pid) && startTimeOf(pid) === report.mark.split(' ')[1];
    this.nearPid = isNear ? pid : undefined;
  }

  override probe(): Activity {
    return this.near === undefined ? super.probe() : this.loan.outer.probe();
  }

  /** Under sudo the job is closed to us, and only Ctrl-C can reach it. */
  override signal(signal: StopSignal, repeat: boolean): boolean {
    const shell = repeat ? this.near : undefined;
    const group = shell && foregroundGroupOf(shell);
    if (!shell || !group) return super.signal(signal, repeat);
    // The shell and our subshells then drop the rest of the command, even if the job catches its signal.
    for (const target of [shell, -group]) sendSignal(target, 'SIGURG');
    if (signal === 'SIGINT') return sendSignal(-group, signal) || super.signal(signal, repeat);
    return group !== shell && forceJob(shell, [-group], signal);
  }

  protected async end(): Promise<void> {
    if (!this.loan.isOpen) return;
    const { near } = this;
    // A busy shell cannot hear us, and its job must not be typed at.
    const isIdle = this.ticket === undefined;
    if (isIdle) this.askToEnd();
    const isLeaving = isIdle || (near !== undefined && sendSignal(near, 'SIGKILL'));
    if (isLeaving) await endsWithin(this, LEAVE_MS);
    if (this.loan.isOpen) this.loan.interruptOuter();
  }

  private get near(): number | undefined {
    return this.loan.isOpen ? this.nearPid : undefined;
  }
}

/** Each ends in a ping, but for the last, whose answer is the command's start. The first has nothing else. */
function* inPieces(lines: readonly string[]): Generator<string, string> {
  yield `\n${PING}`;
  let piece = '';
  for (const line of lines) {
    if (piece.length > PIECE_CHARACTERS) {
      yield piece + PING;
      piece = '';
    }
    piece += line;
  }
  return piece;
}
