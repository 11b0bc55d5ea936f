import { attempt } from '../attempt.js';
import { UNKNOWN_WAIT } from '../process/tty-readers.js';
import type { PtyProcess } from '../pty/pty-process.js';
import { Carrier } from './carrier.js';
import type { CommandSetup, PreparedCommand } from './command-setup.js';
import { BASH } from './dialects/bash.js';
import { quotePosix } from './dialects/dialect.js';
import { go, toLines } from './far-lines.js';
import { type Activity, probeForeground } from './probe.js';
import { PtyTransport } from './pty-transport.js';
import { RcWatch } from './rc-watch.js';
import { readScript } from './read-script.js';
import { unquoteStderr, wrapRemote } from './remote-command.js';
import { startupScript } from './startup-script.js';
import type { ShellTransport, StopSignal, TransportOptions } from './transport.js';

const MAX_ESCAPE_LENGTH = '\\xff'.length;
const INPUT_PIECE_BYTES = 256 * 1024;
/** How long the far jobs get to be ended, by their own shell and over a second connection. */
const OWN_END_MS = 1200;
const SECOND_END_MS = 3000;
/** Ctrl-U first erases whatever has been typed on the line. */
const ARM = `\x15${BASH.arm}`;

/** A bash on the far side of a program that carries a terminal. Everything travels through that terminal. */
export class RemoteTransport extends PtyTransport implements ShellTransport {
  readonly isLossless = false;
  readonly rcWatch: RcWatch;
  /** The far shell holds it in memory, escaped. */
  readonly maxInputAhead = 256 * 1024 * 1024;
  protected readonly pty: PtyProcess;
  private readonly carrier: Carrier;
  /** The far shell's pid, and then what tells it from any other process. */
  private identity: string | undefined;
  private isRunning = false;
  private closed: Promise<void> | undefined;
  private savedExports: string;
  private arrivingExports = '';
  private setup: CommandSetup = {};

  constructor(
    private readonly via: readonly string[],
    private readonly options: TransportOptions,
  ) {
    super();
    this.savedExports = options.exports;
    this.carrier = new Carrier(via, options, setUpScript(options));
    this.pty = this.carrier.pty;
    this.rcWatch = new RcWatch(this.pty);
  }

  prepare(text: string, setup: CommandSetup): PreparedCommand {
    this.setup = setup;
    return {
      text: wrapRemote(text, setup),
      extraLength: MAX_ESCAPE_LENGTH * (setup.stdin?.waiting ?? []).reduce((sum, { length }) => sum + length, 0),
      close: () => {
        this.setup = {};
      },
    };
  }

  release(ticket: string): void {
    this.isRunning = false;
    this.pty.write(go(ticket) + ARM);
  }

  rearm(): void {
    this.pty.write(ARM);
  }

  deliver(ticket: string, text: string): void {
    this.isRunning = true;
    const input = Buffer.concat(this.setup.stdin?.waiting ?? []);
    this.pty.write(`${go(ticket)}${toLines(text)}\n`);
    for (let at = 0; at < input.length; at += INPUT_PIECE_BYTES)
      this.pty.write(toLines(input.subarray(at, at + INPUT_PIECE_BYTES)));
    this.pty.write('\n');
  }

  /** The carrier is never signalled. Only Ctrl-C can travel. */
  signal(signal: StopSignal, repeat: boolean): boolean {
    if (signal === 'SIGINT' && repeat) this.pty.write('\x03');
    return false;
  }

  async finishStopping(): Promise<void> {}

  probe(): Activity {
    return { ...UNKNOWN_WAIT, hidesInput: false };
  }

  isAskingToLogIn(): boolean {
    if (this.carrier.isConnected || !this.pty.device.settings.has('canonical')) return false;
    const { interest, hidesInput } = probeForeground(this.pty);
    this.pty.drain();
    return !this.carrier.isConnected && (hidesInput || interest === 'reading');
  }

  note(key: string, value: string): void {
    if (key === 'Identity') this.identity = value;
    if (key === 'Rc') this.rcWatch.isActive = value === 'begin';
    if (key === 'Stderr' && this.setup.onStderr) {
      // The shell waits to hear that all of it has come.
      if (value === 'end') this.pty.write(go('stderr'));
      else this.setup.onStderr(unquoteStderr(value));
    }
    if (key !== 'Exports') return;
    if (value === 'end') this.savedExports = this.arrivingExports;
    this.arrivingExports = value.startsWith('+') ? this.arrivingExports + value.slice(1) : '';
  }

  exports(): string {
    return this.savedExports;
  }

  close(): Promise<void> {
    this.closed ??= this.endFarJobs().then(() => this.pty.close());
    return this.closed;
  }

  /** An idle shell does it itself. One that is busy cannot hear us, so it is done from outside. */
  private async endFarJobs(): Promise<void> {
    const { carrier, identity } = this;
    if (!identity || (await carrier.endsWithin(0))) return;
    if (!this.isRunning) {
      this.pty.write(go(`end-${this.options.nonce}`));
      if (await carrier.endsWithin(OWN_END_MS)) return;
    }
    const [pid, ...rest] = identity.split(' ');
    const script = `${readScript('far-jobs.bash')}\n__ptyrx_end_session ${quotePosix(pid)} ${quotePosix(rest.join(' '))}\nbuiltin exit`;
    const second = attempt(() => new Carrier(this.via, this.options, script));
    await second?.endsWithin(SECOND_END_MS);
    await second?.pty.close();
  }
}

/** What sets the far shell up. */
function setUpScript({ cwd, env, rc, login, nonce, exports }: TransportOptions): string {
  const variables = Object.entries(env).map(([name, value]) =>
    value === undefined ? `builtin unset ${quotePosix(name)}` : `builtin export ${quotePosix(`${name}=${value}`)}`,
  );
  // A folder that was asked for must be there. One that an earlier shell was in may have been removed since.
  const enter = cwd === undefined ? [] : [`builtin cd -- ${quotePosix(cwd)} || ${exports ? ':' : 'builtin exit'}`];
  const script = [
    ...variables,
    ...enter,
    startupScript(BASH, ['far-jobs.bash', 'remote.bash', 'integration.bash'], { nonce, rc, login, env, exports }),
  ];
  return script.join('\n');
}
