import type { Observable } from 'rxjs';
import { attempt } from '../../attempt.js';
import { endsWithin } from '../../pty/ends-within.js';
import { type PtyExit, PtyProcess } from '../../pty/pty-process.js';
import { compactScript } from '../compact-script.js';
import { probeForeground } from '../probe.js';
import { RcWatch } from '../rc-watch.js';
import type { Report } from '../reports.js';
import type { StopSignal, TransportOptions } from '../transport.js';
import { Carrier, type Via } from './carrier.js';
import { jobsScript, settingsOf, startScript } from './far-scripts.js';
import { FarTransport } from './far-transport.js';

/** How long the far jobs get to be ended, by their own shell and over a second connection. */
const OWN_END_MS = 1200;
const SECOND_END_MS = 3000;
/** How long an interrupt waits for the watcher, which usually looks four times a second. */
const WARNING_MS = 600;

/** A shell on the far side of a program of our own starting, which carries a terminal. */
export class CarrierTransport extends FarTransport {
  readonly rcWatch: RcWatch;
  readonly pty: Carrier['pty'];
  readonly data$: Observable<Uint8Array>;
  readonly exited: Promise<PtyExit>;
  place: string | undefined;
  protected readonly isEntered = false;
  private leaving: Extract<Report, { type: 'leaving' }> | undefined;
  private readonly carrier: Carrier;
  /** Until when Ctrl-C is put off, or `sent` once it is no longer. */
  private warning: number | 'sent' | undefined;

  constructor(
    private readonly via: Via,
    options: TransportOptions,
  ) {
    super(options);
    // A stream has no exit code, so a supervisor must stay behind the shell to report that.
    const settings = settingsOf({ nonce: options.nonce, supervised: typeof via === 'function' ? '1' : '' });
    const script = [...settings, compactScript('far/scripts/far-place.sh'), startScript(options)].join('\n');
    this.carrier = new Carrier(via, options, script);
    this.pty = this.carrier.pty;
    this.data$ = this.carrier.data$;
    this.exited = this.pty.exited.then((exit) => ({ ...exit, exitCode: this.leaving?.exitCode ?? exit.exitCode }));
    this.rcWatch = new RcWatch(this.pty);
  }

  isAskingToLogIn(): boolean {
    if (this.carrier.isConnected || !(this.pty instanceof PtyProcess) || !this.pty.device.settings.has('canonical'))
      return false;
    const { interest, hidesInput } = probeForeground(this.pty);
    this.pty.drain();
    return !this.carrier.isConnected && (hidesInput || interest === 'reading');
  }

  /**
   * Ctrl-C reaches only the job, and the shell goes on if the job catches it. So the watcher is first asked to warn the
   * shell. A size of no rows is the one message that passes every carrier and that no program can take away.
   */
  override signal(signal: StopSignal, repeat: boolean): boolean {
    if (!this.sightings$ || this.warning === 'sent') return super.signal(signal, repeat);
    if (this.warning === undefined) this.pty.tellSize({ ...this.pty.size, rows: 0 });
    this.warning ??= performance.now() + WARNING_MS;
    if (performance.now() < this.warning) return false;
    this.endWarning('sent');
    return super.signal('SIGINT', true);
  }

  override release(): void {
    this.endWarning(undefined);
    super.release();
  }

  override hear(report: Report): void {
    if (report.type === 'warned' && typeof this.warning === 'number') this.warning = 0;
    if (report.type === 'user-files') this.rcWatch.isActive = report.isReading;
    if (report.type === 'place') this.place = report.place;
    if (report.type === 'leaving') this.leaving = report;
    super.hear(report);
  }

  private endWarning(next: 'sent' | undefined): void {
    if (typeof this.warning === 'number') this.pty.tellSize(this.pty.size);
    this.warning = next;
  }

  protected async end(): Promise<void> {
    await this.endFarJobs();
    await this.pty.close();
  }

  /**
   * An idle shell does it itself. One that is busy cannot hear us, so it is done from outside. One whose carrier has
   * died gets only a hang-up, which Docker and Kubernetes do not send.
   */
  private async endFarJobs(): Promise<void> {
    const { identity } = this;
    const isConnected = !(await endsWithin(this.pty, 0));
    if (!identity || (!isConnected && this.leaving)) return;
    if (isConnected && this.ticket === undefined) {
      this.askToEnd();
      if (await endsWithin(this.pty, OWN_END_MS)) return;
    }
    const script = isConnected
      ? jobsScript('end_session', identity.pid, identity.mark)
      : jobsScript('pass_hang_up', identity.pid, identity.mark, this.ticket === undefined ? 'idle' : '');
    const second = attempt(() => new Carrier(this.via, this.options, script));
    if (!second) return;
    await endsWithin(second.pty, SECOND_END_MS);
    await second.pty.close();
    if (await endsWithin(this.pty, 0)) return;
    // The second may have led elsewhere, as each `docker run` does.
    super.signal('SIGINT', true);
    this.askToEnd();
    await endsWithin(this.pty, OWN_END_MS);
  }
}
