import { UNKNOWN_WAIT } from '../process/tty-readers.js';
import type { CommandSetup, PreparedCommand } from './command-setup.js';
import { BASH } from './dialects/bash.js';
import { wrapFar } from './far-command.js';
import { go, toLines } from './far-lines.js';
import type { Activity } from './probe.js';
import { PtyTransport } from './pty-transport.js';
import { quotePosix } from './quoting.js';
import type { Report } from './reports.js';
import { startupScript } from './startup-script.js';
import type { ShellTransport, StopSignal, TransportOptions } from './transport.js';

const MAX_ESCAPE_LENGTH = '\\xff'.length;
const INPUT_PIECE_BYTES = 256 * 1024;

/** A bash that shares nothing with us but a terminal. Everything travels through that terminal. */
export abstract class FarTransport extends PtyTransport implements ShellTransport {
  readonly isLossless = false;
  /** The far shell holds it in memory, escaped. */
  readonly maxInputAhead = 256 * 1024 * 1024;
  protected identity: Extract<Report, { type: 'identity' }> | undefined;
  protected isRunning = false;
  private closed: Promise<void> | undefined;
  private savedExports: string;
  private arrivingExports = '';
  private setup: CommandSetup = {};

  constructor(protected readonly options: TransportOptions) {
    super();
    this.savedExports = options.exports;
  }

  prepare(text: string, setup: CommandSetup): PreparedCommand {
    this.setup = setup;
    return {
      text: wrapFar(text, setup),
      extraLength: MAX_ESCAPE_LENGTH * (setup.stdin?.waiting ?? []).reduce((sum, { length }) => sum + length, 0),
      close: () => {
        this.setup = {};
      },
    };
  }

  /** A far shell goes on to `Ready` by itself, and discards unread input while it waits there. */
  release(): void {
    this.isRunning = false;
  }

  rearm(): void {}

  deliver(ticket: string, text: string): void {
    this.isRunning = true;
    const input = Buffer.concat(this.setup.stdin?.waiting ?? []);
    this.write(`${go(ticket)}${toLines(text)}\n`);
    for (let at = 0; at < input.length; at += INPUT_PIECE_BYTES)
      this.write(toLines(input.subarray(at, at + INPUT_PIECE_BYTES)));
    this.write('\n');
  }

  /** The carrier is never signalled. Only Ctrl-C can travel. */
  signal(signal: StopSignal, repeat: boolean): boolean {
    if (signal === 'SIGINT' && repeat) this.write('\x03');
    return false;
  }

  async finishStopping(): Promise<void> {}

  mayHaveJobs(): boolean {
    return true;
  }

  probe(): Activity {
    return { ...UNKNOWN_WAIT, hidesInput: false };
  }

  isAskingToLogIn(): boolean {
    return false;
  }

  hear(report: Report): void {
    if (report.type === 'identity') this.identity = report;
    else if (report.type === 'stderr') this.setup.onStderr?.(report.bytes);
    else if (report.type === 'relayed') this.write(go('relayed'));
    else if (report.type === 'exports-begin') this.arrivingExports = '';
    else if (report.type === 'exports-part') this.arrivingExports += report.script;
    else if (report.type === 'exports-end') this.savedExports = this.arrivingExports;
  }

  exports(): string {
    return this.savedExports;
  }

  close(): Promise<void> {
    this.closed ??= this.end();
    return this.closed;
  }

  protected abstract end(): Promise<void>;

  /** Only an idle shell hears this. */
  protected askToEnd(): void {
    this.write(go(`end-${this.options.nonce}`));
  }

  /** What sets the far shell up. */
  protected setUpScript(): string {
    const { cwd, env, exports } = this.options;
    const variables = Object.entries(env).map(([name, value]) =>
      value === undefined ? `builtin unset ${quotePosix(name)}` : `builtin export ${quotePosix(`${name}=${value}`)}`,
    );
    // A folder that was asked for must be there. One that an earlier shell was in may have been removed since.
    const enter = cwd === undefined ? [] : [`builtin cd -- ${quotePosix(cwd)} || ${exports ? ':' : 'builtin exit'}`];
    const script = [
      ...variables,
      ...enter,
      startupScript(BASH, this.options, {
        settings: { arms: BASH.arm.repeat(6).trimEnd() },
        scripts: ['far-jobs.sh', 'far.bash', 'prompt.bash', 'integration.bash'],
        nameTerminal: '\\builtin export "GPG_TTY=$__ptyrx_tty_name"',
      }),
    ];
    return script.join('\n');
  }
}
