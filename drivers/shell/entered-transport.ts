import type { Observable } from 'rxjs';
import { forceJob, sendSignal } from '../process/end-processes.js';
import { descendants, foregroundGroupOf, startTimeOf } from '../process/process-table.js';
import { endsWithin } from '../pty/ends-within.js';
import type { PtyExit } from '../pty/pty-process.js';
import { typeScript } from './far-lines.js';
import { FarTransport } from './far-transport.js';
import type { Activity } from './probe.js';
import type { Report } from './reports.js';
import type { ShellTransport, StopSignal, TransportOptions } from './transport.js';

/** How long the shell gets to leave, and to end its jobs. */
const LEAVE_MS = 4000;

/** The terminal of another shell's running command, while a bash of ours has it. */
export interface EnteredTerminal {
  readonly outer: ShellTransport;
  /** What the bash prints. The outer shell does not get it. */
  readonly data$: Observable<Uint8Array>;
  readonly exited: Promise<PtyExit>;
  /** False once the bash is known to have gone. Input would then reach something else. */
  readonly isOpen: boolean;
  interruptOuter(): void;
}

/** A bash that a command of another shell has led to. It is inspected and signalled only if it runs among our processes. */
export class EnteredTransport extends FarTransport {
  protected readonly pty: ShellTransport;
  private nearPid: number | undefined;

  constructor(
    private readonly terminal: EnteredTerminal,
    options: TransportOptions,
  ) {
    super(options);
    this.pty = terminal.outer;
    this.write(typeScript(`__ptyrx_entered=1\n${this.setUpScript()}`));
  }

  override get data$(): Observable<Uint8Array> {
    return this.terminal.data$;
  }

  override get exited(): Promise<PtyExit> {
    return this.terminal.exited;
  }

  override write(data: string | Uint8Array): void {
    if (this.terminal.isOpen) super.write(data);
  }

  override hear(report: Report): void {
    super.hear(report);
    if (report.type !== 'identity') return;
    const pid = Number(report.pid);
    // A process on another host, or in a container, can have the number of one of ours.
    const isNear = descendants(this.pid)?.includes(pid) && startTimeOf(pid) === report.mark.split(' ')[1];
    this.nearPid = isNear ? pid : undefined;
  }

  override probe(): Activity {
    return this.near === undefined ? super.probe() : this.pty.probe();
  }

  /** Under sudo the job is closed to us, and only Ctrl-C can reach it. */
  override signal(signal: StopSignal, repeat: boolean): boolean {
    const shell = repeat ? this.near : undefined;
    const group = shell && foregroundGroupOf(shell);
    if (!shell || !group) return super.signal(signal, repeat);
    if (signal === 'SIGINT') return sendSignal(-group, signal) || super.signal(signal, repeat);
    return group !== shell && forceJob(shell, [-group], signal);
  }

  protected async end(): Promise<void> {
    if (!this.terminal.isOpen) return;
    const { near } = this;
    // A busy shell cannot hear us, and its job must not be typed at.
    if (!this.isRunning) this.askToEnd();
    const isLeaving = !this.isRunning || (near !== undefined && sendSignal(near, 'SIGKILL'));
    if (isLeaving) await endsWithin(this, LEAVE_MS);
    if (this.terminal.isOpen) this.terminal.interruptOuter();
  }

  private get near(): number | undefined {
    return this.terminal.isOpen ? this.nearPid : undefined;
  }
}
