import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { isFolder } from '../../drivers/process/find-program.js';
import type { Dialect, ShellName } from '../../drivers/shell/dialects/dialect.js';
import { LocalTransport } from '../../drivers/shell/local-transport.js';
import { RemoteTransport } from '../../drivers/shell/remote-transport.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import { checkDuration } from '../../operators/check-duration.js';
import { checkedOutputLimit } from '../../operators/commands/output-buffer.js';
import { emulate } from '../../operators/emulate/emulate.js';
import type { Screen } from '../../operators/emulate/screen.js';
import { ShellError } from '../errors.js';
import { LiveScreen } from '../live-screen.js';
import { Command, StartedCommand } from './command.js';
import { Execution } from './execution.js';
import { chooseShell, NO_PAGERS, type RunOptions, type ShellOptions } from './options.js';
import { Session } from './session.js';

/** zsh puts some commands off once, and a stray signal can take one away before it has started. */
const MAX_OFFERS = 8;

/** A real interactive shell that runs one command after another, and keeps its state between them. */
export class Shell implements AsyncDisposable {
  readonly #options: ShellOptions;
  readonly #startTimeoutMs: number;
  readonly #file: string;
  readonly #dialect: Dialect;
  readonly #screen: LiveScreen;
  readonly #queue: Execution[] = [];
  #size: Size;
  #session: Session | undefined;
  /** The last session that got as far as its prompt. A new one carries on from it. */
  #established: Session | undefined;
  /** Whether no result has said yet that the shell is a new one. */
  #isReplacement = false;
  #working: Promise<void> | undefined;
  #closed: Promise<void> | undefined;

  static async open(options: ShellOptions = {}): Promise<Shell> {
    const shell = new Shell(options);
    try {
      await shell.#connect();
    } catch (error) {
      await shell.close();
      throw error;
    }
    return shell;
  }

  private constructor(options: ShellOptions) {
    const { file, dialect } = chooseShell(options);
    checkDuration('startTimeoutMs', options.startTimeoutMs);
    checkedOutputLimit(options.maxOutputBytes);
    this.#options = options;
    this.#startTimeoutMs = options.startTimeoutMs ?? 15_000;
    this.#file = file;
    this.#dialect = dialect;
    this.#size = checkedSize(options);
    this.#screen = new LiveScreen(emulate(options), () => this.#session?.transport);
  }

  get name(): ShellName {
    return this.#dialect.name;
  }

  /** Of the current shell process, or with `via` of the carrier. */
  get pid(): number {
    return (this.#session as Session).transport.pid;
  }

  /** As of the end of the last command. */
  get cwd(): string {
    return this.#established?.cwd ?? '';
  }

  get size(): Size {
    return this.#size;
  }

  get screen(): Screen {
    return this.#screen.look({ partial: true });
  }

  /** Queues a command. If it is refused, awaiting it or waiting for it throws. */
  run(text: string, options: RunOptions = {}): Command {
    const execution = this.#prepare(text, options);
    try {
      this.#enqueue(execution);
    } catch (error) {
      queueMicrotask(() => execution.fail(error));
    }
    return new Command(execution);
  }

  /** Like `run`, for a command that may never be awaited. So one that is refused throws here. */
  start(text: string, options: RunOptions = {}): StartedCommand {
    const execution = this.#prepare(text, options);
    this.#enqueue(execution);
    return new StartedCommand(execution);
  }

  resize(cols: number, rows: number): void {
    this.#size = checkedSize({ cols, rows });
    this.#screen.resize(this.#size);
    this.#session?.placeJob();
  }

  /** Ends the shell and all that runs on its terminal. A running command gets its result, and queued ones reject. */
  close(): Promise<void> {
    this.#closed ??= (async () => {
      await this.#session?.close();
      await this.#working;
      this.#screen.close();
    })();
    return this.#closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #prepare(text: string, { maxOutputBytes = this.#options.maxOutputBytes, ...options }: RunOptions): Execution {
    return new Execution(text, { ...options, maxOutputBytes }, this, this.#options.widths);
  }

  #enqueue(execution: Execution): void {
    this.#checkUsable();
    execution.accept();
    this.#queue.push(execution);
    this.#working ??= this.#work();
  }

  async #work(): Promise<void> {
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      const execution = next;
      await this.#execute(execution).catch((error) => execution.fail(error));
    }
    this.#working = undefined;
  }

  async #execute(execution: Execution): Promise<void> {
    let deadShells = 0;
    for (let offers = 1; !execution.stoppedBy; offers++) {
      this.#checkUsable();
      const session = this.#session?.hasExited === false ? this.#session : await this.#connect();
      const outcome = await execution.runIn(session);
      if (execution.stoppedBy) await session.transport.finishStopping();
      // A shell can die at its prompt, unnoticed until it is given a command. That one gets a second shell, and no third.
      if (outcome.ran || execution.stoppedBy || (outcome.shellExited && ++deadShells > 1)) {
        execution.finish(outcome, outcome.ran && this.#isReplacement);
        if (outcome.ran) this.#isReplacement = false;
        return;
      }
      if (offers === MAX_OFFERS) {
        await session.close();
        const message = `The shell dropped the command ${offers} times, so it was closed, and this command was not run. Run it again.`;
        throw new ShellError('START_FAILED', message, this.#screen.lastLook());
      }
    }
  }

  #checkUsable(): void {
    if (this.#closed) throw new ShellError('CLOSED', 'The shell is closed, so the command was not run. Open another.');
    if (this.#session?.hasExited && this.#options.restart === false) {
      throw new ShellError(
        'CLOSED',
        'The shell has exited and restart is off, so the command was not run. Open another.',
      );
    }
  }

  async #connect(): Promise<Session> {
    const { via, rc = false, env } = this.#options;
    await this.#session?.ended;
    this.#checkUsable();
    const nonce = randomUUID();
    const exports = this.#established?.transport.exports() ?? '';
    const settings = {
      ...this.#size,
      shell: this.#file,
      cwd: this.#nextCwd(),
      env: { ...NO_PAGERS, ...env },
      rc,
      nonce,
      exports,
    };
    const transport = via ? new RemoteTransport(via, settings) : new LocalTransport(this.#dialect, settings);
    const session = new Session(transport, nonce, this.#screen, this.#startTimeoutMs);
    this.#session = session;
    await session.opened.catch((error) => {
      if (this.#closed) this.#checkUsable();
      throw error;
    });
    this.#isReplacement = this.#established !== undefined;
    this.#established = session;
    return session;
  }

  /** The last cwd, or the nearest folder above it that is still there. */
  #nextCwd(): string | undefined {
    let cwd = this.#established?.cwd;
    if (!cwd || this.#options.via) return cwd || this.#options.cwd;
    while (cwd !== '/' && !isFolder(cwd)) cwd = resolve(cwd, '..');
    return cwd;
  }
}
