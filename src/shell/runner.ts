import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { isFolder } from '../../drivers/process/find-program.js';
import { CarrierTransport } from '../../drivers/shell/carrier-transport.js';
import type { Dialect } from '../../drivers/shell/dialects/dialect.js';
import { LocalTransport } from '../../drivers/shell/local-transport.js';
import { NO_PAGERS } from '../../drivers/shell/pagers.js';
import type { ShellTransport, TransportOptions } from '../../drivers/shell/transport.js';
import type { Size } from '../../drivers/size.js';
import type { Screen } from '../../operators/emulate/screen.js';
import type { Outcome } from '../../operators/shell/handshake-messages.js';
import { ShellError } from '../errors.js';
import { Display } from './display.js';
import type { Execution } from './execution.js';
import type { ChosenShell, ShellOptions } from './options.js';
import { Session } from './session.js';

/** zsh puts some commands off once, and a stray signal can take one away before it has started. */
const MAX_OFFERS = 8;

/** What a new shell process takes over from another. */
export interface Inheritance {
  readonly cwd: string | undefined;
  /** A script that sets the exported variables. */
  readonly exports: string;
}

export interface Origin {
  readonly inherited?: Inheritance;
  /** Another runner's, whose terminal this one borrows. */
  readonly display?: Display;
}

/** One terminal, and the queue of its commands. It starts a shell process there whenever the next command needs one. */
export class Runner {
  readonly #options: ShellOptions;
  readonly #startTimeoutMs: number;
  readonly #file: string;
  readonly #dialect: Dialect;
  readonly #display: Display;
  readonly #ownsDisplay: boolean;
  readonly #queue: Execution[] = [];
  readonly #inherited: Inheritance | undefined;
  #session: Session | undefined;
  /** The last session that got as far as its prompt. A new one carries on from it. */
  #established: Session | undefined;
  /** Whether no result has said yet that the shell is a new one. */
  #isReplacement = false;
  #current: Execution | undefined;
  #working: Promise<void> | undefined;
  #closed: Promise<void> | undefined;

  constructor({ file, dialect }: ChosenShell, options: ShellOptions, { inherited, display }: Origin = {}) {
    this.#options = options;
    this.#startTimeoutMs = options.startTimeoutMs ?? 15_000;
    this.#file = file;
    this.#dialect = dialect;
    this.#inherited = inherited;
    this.#ownsDisplay = !display;
    this.#display = display ?? new Display(options, () => this.#session?.transport);
  }

  get pid(): number {
    return (this.#session as Session).transport.pid;
  }

  get cwd(): string {
    return this.#established?.cwd ?? this.#inherited?.cwd ?? '';
  }

  get size(): Size {
    return this.#display.size;
  }

  get screen(): Screen {
    return this.#display.screen.look({ partial: true });
  }

  /** As of the end of the last command. */
  get inheritance(): Inheritance | undefined {
    const session = this.#established;
    return session ? { cwd: session.cwd, exports: session.transport.exports() } : this.#inherited;
  }

  enqueue(execution: Execution): void {
    this.checkUsable();
    execution.accept();
    this.#queue.push(execution);
    this.#working ??= this.#work();
  }

  resize(size: Size): void {
    this.#display.resize(size);
  }

  close(): Promise<void> {
    this.#closed ??= (async () => {
      if (this.#session) await this.hangUp(this.#session, this.#current);
      await this.#working;
      if (this.#ownsDisplay) this.#display.close();
    })();
    return this.#closed;
  }

  checkUsable(): void {
    if (this.#closed) throw new ShellError('CLOSED', 'The shell is closed, so the command was not run. Open another.');
    if (this.#session?.hasExited && this.#options.restart === false) {
      throw new ShellError(
        'CLOSED',
        'The shell has exited and restart is off, so the command was not run. Open another.',
      );
    }
  }

  async connect(): Promise<Session> {
    const { rc = false, login, env, carrier } = this.#options;
    await this.#session?.ended;
    this.checkUsable();
    const nonce = randomUUID();
    const exports = this.inheritance?.exports ?? '';
    const settings = {
      ...this.size,
      shell: this.#file,
      cwd: this.#nextCwd(),
      env: { ...NO_PAGERS, ...env },
      rc,
      login,
      carrier,
      nonce,
      exports,
    };
    const transport = this.createTransport(settings);
    const session = new Session(transport, nonce, this.#display, this.#startTimeoutMs);
    this.#session = session;
    await session.opened.catch((error) => {
      if (this.#closed) this.checkUsable();
      throw error;
    });
    this.#isReplacement = this.#established !== undefined;
    this.#established = session;
    return session;
  }

  protected createTransport(settings: TransportOptions): ShellTransport {
    const { via } = this.#options;
    this.#display.startShell();
    return via ? new CarrierTransport(via, settings) : new LocalTransport(this.#dialect, settings);
  }

  protected hangUp(session: Session, _current: Execution | undefined): Promise<void> {
    return session.close();
  }

  protected async conclude(execution: Execution, outcome: Outcome): Promise<void> {
    execution.finish(outcome, outcome.ran && this.#isReplacement);
    if (outcome.ran) this.#isReplacement = false;
  }

  async #work(): Promise<void> {
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      const execution = next;
      this.#current = execution;
      await this.#execute(execution).catch((error) => execution.fail(error));
    }
    this.#current = undefined;
    this.#working = undefined;
  }

  async #execute(execution: Execution): Promise<void> {
    let deadShells = 0;
    for (let offers = 1; !execution.stoppedBy; offers++) {
      this.checkUsable();
      const session = this.#session?.hasExited === false ? this.#session : await this.connect();
      const outcome = await execution.runIn(session);
      if (execution.stoppedBy) await session.transport.finishStopping();
      // A shell can die at its prompt, unnoticed until it is given a command. That one gets a second shell, and no third.
      if (outcome.ran || execution.stoppedBy || (outcome.shellExited && ++deadShells > 1)) {
        await this.conclude(execution, outcome);
        return;
      }
      if (offers === MAX_OFFERS) {
        await session.close();
        const message = `The shell dropped the command ${offers} times, so it was closed, and this command was not run. Run it again.`;
        throw new ShellError('START_FAILED', message, this.#display.screen.lastLook());
      }
    }
  }

  /** The last cwd, or the nearest folder above it that is still there. */
  #nextCwd(): string | undefined {
    let cwd = this.inheritance?.cwd;
    if (!cwd || this.#options.via) return cwd || this.#options.cwd;
    while (cwd !== '/' && !isFolder(cwd)) cwd = resolve(cwd, '..');
    return cwd;
  }
}
