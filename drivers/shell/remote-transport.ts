import { randomBytes } from 'node:crypto';
import { distinct, filter, map, scan, take } from 'rxjs';
import { UNKNOWN_WAIT } from '../process/tty-readers.js';
import { withoutHostTerminal } from '../pty/own-environment.js';
import { PtyProcess } from '../pty/pty-process.js';
import { withoutEscapes } from './carrier-escapes.js';
import type { CommandSetup, PreparedCommand } from './command-setup.js';
import { BASH, RUN_SCRIPT } from './dialects/bash.js';
import { quotePosix } from './dialects/dialect.js';
import { type Activity, probeForeground } from './probe.js';
import { PtyTransport } from './pty-transport.js';
import { RcWatch } from './rc-watch.js';
import { unquoteStderr, wrapRemote } from './remote-command.js';
import { startupScript } from './startup-script.js';
import type { ShellTransport, StopSignal, TransportOptions } from './transport.js';

/** With its wrapping, a line must fit the 1,024 bytes that a terminal on macOS takes. */
const LINE_LENGTH = 900;
const MAX_ESCAPE_LENGTH = '\\xff'.length;
const INPUT_PIECE_BYTES = 256 * 1024;
/** Enough to find a prompt that is split between two chunks. */
const PROMPT_WINDOW = 64;
/** Ctrl-U first erases whatever has been typed on the line. */
const ARM = `\x15${BASH.arm}`;

/** A bash on the far side of a program that carries a terminal. Everything travels through that terminal. */
export class RemoteTransport extends PtyTransport implements ShellTransport {
  readonly isLossless = false;
  readonly rcWatch: RcWatch;
  /** The far shell holds it in memory, escaped. */
  readonly maxInputAhead = 256 * 1024 * 1024;
  protected readonly pty: PtyProcess;
  private connected = false;
  private savedExports: string;
  private arrivingExports = '';
  private setup: CommandSetup = {};

  constructor(via: readonly string[], options: TransportOptions) {
    super();
    const [carrier, ...carrierArgs] = withoutEscapes(via);
    const { shell, cols, rows } = options;
    this.savedExports = options.exports;
    const script = typedScript(options);
    // The prompt says that bash is there, so nothing is typed at a login prompt. ssh joins these words for a shell to
    // split and docker does not, so none of them may need quoting.
    const token = `ptyrx-${randomBytes(6).toString('hex')}`;
    const bash = [shell, ...BASH.launch('', options).args];
    const command = ['env', `PS1=${token}`, 'HISTFILE=/dev/null', 'PROMPT_COMMAND=', ...bash];
    this.pty = new PtyProcess(carrier, [...carrierArgs, ...command], { cols, rows, env: withoutHostTerminal() });
    this.rcWatch = new RcWatch(this.pty);
    this.pty.data$
      .pipe(
        map((bytes) => Buffer.from(bytes).toString('latin1')),
        // A carrier that prints its arguments shows the token too.
        scan((seen, text) => (seen.slice(-PROMPT_WINDOW) + text).replaceAll(`PS1=${token}`, ''), ''),
        map((seen) => [token, `${token}-quiet`].findLastIndex((prompt) => seen.includes(prompt))),
        filter((prompt) => prompt >= 0),
        distinct(),
        take(2),
      )
      .subscribe((prompt) => {
        this.connected = true;
        // The script waits for the second prompt, or its echo would bury whatever goes wrong.
        this.pty.write(prompt === 0 ? 'stty -echo; PS1="$PS1-quiet\\n"\n' : script);
      });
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
    this.pty.write(go(ticket) + ARM);
  }

  rearm(): void {
    this.pty.write(ARM);
  }

  deliver(ticket: string, text: string): void {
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
    if (this.connected || !this.pty.device.settings.has('canonical')) return false;
    const { interest, hidesInput } = probeForeground(this.pty);
    this.pty.drain();
    return !this.connected && (hidesInput || interest === 'reading');
  }

  note(key: string, value: string): void {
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
    return this.pty.close();
  }
}

/** What is typed at the first prompt to set the shell up. */
function typedScript({ cwd, env, rc, login, nonce, exports }: TransportOptions): string {
  const variables = Object.entries(env).map(([name, value]) =>
    value === undefined ? `builtin unset ${quotePosix(name)}` : `builtin export ${quotePosix(`${name}=${value}`)}`,
  );
  // A folder that was asked for must be there. One that an earlier shell was in may have been removed since.
  const enter = cwd === undefined ? [] : [`builtin cd -- ${quotePosix(cwd)} || ${exports ? ':' : 'builtin exit'}`];
  const script = [
    ...variables,
    ...enter,
    startupScript(BASH, ['remote.bash', 'integration.bash'], { nonce, rc, login, env, exports }),
  ];
  return (
    `PS1= __ptyrx_script=\n${toLines(script.join('\n'), (line) => `__ptyrx_script+='${line}'`)}` +
    `stty echo; builtin printf -v __ptyrx_script %b "$__ptyrx_script"; ${RUN_SCRIPT}\n`
  );
}

/** The line feeds end whatever unread input comes before. */
function go(ticket: string): string {
  return `\n\nptyrx-go-${ticket}\n`;
}

/** Escapes text for `printf %b`, leaving nothing that a terminal, a shell's quotes or ssh's `~` would act on. */
function toLines(text: string | Uint8Array, wrap = (line: string): string => line): string {
  const escaped = Buffer.from(text)
    .toString('latin1')
    .replace(/[^ -}]|['\\]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);
  let lines = '';
  for (let at = 0; at < escaped.length; ) {
    // No escape is split, so that each line can be decoded alone.
    const line = escaped.slice(at, at + LINE_LENGTH).replace(/\\.{0,2}$/, '');
    lines += `${wrap(line)}\n`;
    at += line.length;
  }
  return lines;
}
