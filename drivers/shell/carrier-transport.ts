import { attempt } from '../attempt.js';
import { endsWithin } from '../pty/ends-within.js';
import type { PtyProcess } from '../pty/pty-process.js';
import { Carrier } from './carrier.js';
import { FarTransport } from './far-transport.js';
import { probeForeground } from './probe.js';
import { quotePosix } from './quoting.js';
import { RcWatch } from './rc-watch.js';
import { readScript } from './read-script.js';
import type { Report } from './reports.js';
import type { TransportOptions } from './transport.js';

/** How long the far jobs get to be ended, by their own shell and over a second connection. */
const OWN_END_MS = 1200;
const SECOND_END_MS = 3000;

/** A bash on the far side of a program of our own starting, which carries a terminal. */
export class CarrierTransport extends FarTransport {
  readonly rcWatch: RcWatch;
  protected readonly pty: PtyProcess;
  private readonly carrier: Carrier;

  constructor(
    private readonly via: readonly string[],
    options: TransportOptions,
  ) {
    super(options);
    this.carrier = new Carrier(via, options, this.setUpScript());
    this.pty = this.carrier.pty;
    this.rcWatch = new RcWatch(this.pty);
  }

  override isAskingToLogIn(): boolean {
    if (this.carrier.isConnected || !this.pty.device.settings.has('canonical')) return false;
    const { interest, hidesInput } = probeForeground(this.pty);
    this.pty.drain();
    return !this.carrier.isConnected && (hidesInput || interest === 'reading');
  }

  override hear(report: Report): void {
    if (report.type === 'user-files') this.rcWatch.isActive = report.isReading;
    super.hear(report);
  }

  protected async end(): Promise<void> {
    await this.endFarJobs();
    await this.pty.close();
  }

  /** An idle shell does it itself. One that is busy cannot hear us, so it is done from outside. */
  private async endFarJobs(): Promise<void> {
    const { identity } = this;
    if (!identity || (await endsWithin(this.pty, 0))) return;
    if (!this.isRunning) {
      this.askToEnd();
      if (await endsWithin(this.pty, OWN_END_MS)) return;
    }
    const script = `${readScript('far-jobs.sh')}\n__ptyrx_end_session ${quotePosix(identity.pid)} ${quotePosix(identity.mark)}\nbuiltin exit`;
    const second = attempt(() => new Carrier(this.via, this.options, script));
    if (!second) return;
    await endsWithin(second.pty, SECOND_END_MS);
    await second.pty.close();
  }
}
