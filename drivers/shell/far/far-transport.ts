import { type Observable, Subject } from 'rxjs';
import { type CallTable, callTableFor } from '../../process/system-calls.js';
import { UNKNOWN_WAIT } from '../../process/tty-readers.js';
import type { ShellProgram } from '../../pty/program.js';
import type { PtyExit } from '../../pty/pty-process.js';
import type { CommandSetup, PreparedCommand } from '../command-setup.js';
import { BASH } from '../dialects/bash/dialect.js';
import { type Dialect, NOT_CARRIED } from '../dialects/dialect.js';
import { dialectOf } from '../dialects/dialects.js';
import { completeState } from '../dialects/printed-state.js';
import type { Activity } from '../probe.js';
import type { Report } from '../reports.js';
import type { Delivery, InputStep, ShellTransport, StopSignal, TransportOptions } from '../transport.js';
import { streamsOf, wrapFar } from './far-command.js';
import { inputSteps } from './far-input.js';
import { scriptLines, toLines, word } from './far-lines.js';
import { shellScript } from './far-scripts.js';
import { activityOf } from './sightings.js';

/** A line of these counts the ssh clients on the way, since each takes one. */
const TILDES = 32;

/** A shell that shares nothing with us but a terminal. Everything travels through that terminal. */
export abstract class FarTransport implements ShellTransport {
  abstract readonly pty: ShellProgram;
  abstract readonly data$: Observable<Uint8Array>;
  abstract readonly exited: Promise<PtyExit>;
  readonly isLossless = false;
  dialect: Dialect = BASH;
  host = '';
  sightings$: Subject<Activity> | undefined;
  protected abstract readonly isEntered: boolean;
  protected identity: Extract<Report, { type: 'identity' }> | undefined;
  /** Of the command that has been delivered, until the shell is idle again. */
  protected ticket: string | undefined;
  private canDecode = true;
  private calls: CallTable | undefined;
  private closed: Promise<void> | undefined;
  private cwd: string | undefined;
  private savedExports: string;
  /** The shell has reported its state since the command was delivered. The cwd always ends that report. */
  private hasReported = false;
  private arrivingExports: Uint8Array[] = [];
  private setup: CommandSetup = {};

  constructor(protected readonly options: TransportOptions) {
    this.cwd = options.cwd;
    this.savedExports = options.exports;
  }

  write(data: string | Uint8Array): void {
    this.pty.write(data);
  }

  prepare(text: string, setup: CommandSetup): PreparedCommand {
    this.setup = setup;
    return {
      text: wrapFar(this.dialect, text, setup),
      close: () => {
        this.setup = {};
      },
    };
  }

  inputSteps(input: Buffer): Iterator<InputStep> | undefined {
    return this.canDecode ? inputSteps(input) : undefined;
  }

  /** A far shell goes on to `Ready` by itself, and discards unread input while it waits there. */
  release(): void {
    this.hasReported = false;
    this.ticket = undefined;
  }

  deliver(ticket: string, text: string): Delivery | undefined {
    this.write(this.linesOf(ticket, text).join(''));
    return undefined;
  }

  /** The carrier is never signalled. Only Ctrl-C can travel. */
  signal(signal: StopSignal, repeat: boolean): boolean {
    if (signal === 'SIGINT' && repeat) this.write('\x03');
    return false;
  }

  probe(): Activity {
    return { ...UNKNOWN_WAIT, hidesInput: false };
  }

  hear(report: Report): void {
    switch (report.type) {
      case 'host':
        this.host = report.host;
        this.write(`\n${'~'.repeat(TILDES)}\n`);
        break;
      case 'tildes':
        this.pty.tildes.hops += TILDES - report.count;
        break;
      case 'watcher':
        this.calls = callTableFor(report.numberOfRead);
        this.sightings$ = new Subject();
        break;
      case 'shell':
        this.setUpShell(report.kind);
        break;
      case 'no-decoder':
        this.canDecode = false;
        break;
      case 'identity':
        this.identity = report;
        break;
      case 'cwd':
        this.cwd = report.cwd;
        this.hasReported = true;
        break;
      case 'replaced':
        this.noteLostChanges();
        break;
      case 'seen':
        if (this.calls && report.ticket === this.ticket)
          this.sightings$?.next(activityOf(report.description, this.calls));
        break;
      case 'stderr':
        this.setup.onStderr?.(report.bytes);
        break;
      case 'relayed':
        this.write(word('go-relayed'));
        break;
      case 'exports-begin':
        this.arrivingExports = [];
        break;
      case 'exports-part':
        this.arrivingExports.push(report.bytes);
        break;
      case 'exports-end':
        this.savedExports = completeState(Buffer.concat(this.arrivingExports).toString(), this.savedExports);
        break;
    }
  }

  exports(): string {
    return this.savedExports;
  }

  close(): Promise<void> {
    this.noteLostChanges();
    this.closed ??= this.end();
    return this.closed;
  }

  protected abstract end(): Promise<void>;

  /** The text has an empty line after it. */
  protected linesOf(ticket: string, text: string): string[] {
    this.ticket = ticket;
    const { rows, cols } = this.pty.size;
    const words = [`size=${rows},${cols}`, `open=${streamsOf(this.setup)}`, `go-${ticket}`];
    return [...words.map(word), ...toLines(text), '\n'];
  }

  /** Only an idle shell hears this. */
  protected askToEnd(): void {
    this.write(word(`end-${this.options.nonce}`));
  }

  /** For a shell that has ended. The notes of a state come after its first line. */
  private noteLostChanges(): void {
    if (this.ticket === undefined || this.hasReported) return;
    this.hasReported = true;
    this.savedExports = this.savedExports.replace('\n', `\n${NOT_CARRIED}what the last command changed\n`);
  }

  /** For the first shell, and for each that the far side starts in the place of another. */
  private setUpShell(kind: string): void {
    const { cwd, savedExports: exports, isEntered } = this;
    this.dialect = dialectOf(this.options.shell ?? kind) ?? BASH;
    const clears = !isEntered && !this.identity;
    this.write(scriptLines(shellScript(this.dialect, { ...this.options, cwd, exports }, isEntered, clears)));
  }
}
