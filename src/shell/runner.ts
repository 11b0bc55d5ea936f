import { randomUUID } from 'node:crypto';
import { isAbsolute, resolve } from 'node:path';
import { EMPTY } from 'rxjs';
import { isFolder } from '../../drivers/process/find-program.js';
import { NOT_CARRIED, notCarriedIn } from '../../drivers/shell/dialects/dialect.js';
import { NO_PAGERS } from '../../drivers/shell/dialects/pagers.js';
import { isAnotherPlace } from '../../drivers/shell/far/place.js';
import type { ShellTransport } from '../../drivers/shell/transport.js';
import type { Size } from '../../drivers/size.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { Outcome } from '../../operators/shell/handshake-messages.js';
import { ShellError } from '../errors.js';
import { Display } from './display.js';
import { type Execution, NEVER_RAN } from './execution.js';
import type { Launcher } from './launcher.js';
import { Meanwhile } from './meanwhile.js';
import type { ShellSettings } from './options.js';
import { sendInput } from './send-input.js';
import { Session } from './session.js';
import { LEFT_IN_OTHER_PLACE, whyElsewhere, whyJobElsewhere } from './start-failures.js';

/** zsh puts some commands off once, and a stray signal can take one away before it has started. */
const MAX_OFFERS = 8;

/** What a new shell process takes over from another. */
export interface Inheritance {
  readonly cwd: string | undefined;
  /** The shell's whole state, as its dialect has printed it. */
  readonly exports: string;
  readonly place: string | undefined;
}

export interface Origin {
  readonly inherited?: Inheritance;
  /** It runs one background job. Its shell process is only a means, and lasts no longer than the job. */
  readonly isJob?: boolean;
}

/** One terminal, and the queue of its commands. It starts a shell process there whenever the next command needs one. */
export class Runner {
  readonly display: Display;
  readonly meanwhile: Meanwhile;
  /** Its last shell is in another container or sandbox than the one whose state that has taken over. */
  isInAnotherPlace = false;
  private readonly launcher: Launcher;
  private readonly options: ShellSettings;
  private readonly isJob: boolean;
  /** The first command in it is being run. */
  private readonly queue: Execution[] = [];
  private readonly inherited: Inheritance | undefined;
  private session: Session | undefined;
  /** The last session that got as far as its prompt. A new one carries on from it. */
  private established: Session | undefined;
  /** The runner that has taken this one's place, so that the running command is now a background job. */
  private successor: Runner | undefined;
  /** The state that the current session was given. */
  private givenState = '';
  private connecting: Promise<Session> | undefined;
  private working: Promise<void> | undefined;
  private closed: Promise<void> | undefined;

  constructor(launcher: Launcher, options: ShellSettings, { inherited, isJob = false }: Origin = {}) {
    this.launcher = launcher;
    this.options = options;
    this.inherited = inherited;
    this.isJob = isJob;
    this.meanwhile = new Meanwhile(options.maxOutputBytes);
    this.display = launcher.borrowedDisplay ?? new Display(options, () => this.session?.transport.pty);
  }

  get pid(): number {
    return (this.session as Session).transport.pty.pid;
  }

  /** The transport of the last shell process that has started. */
  get transport(): ShellTransport {
    return (this.established as Session).transport;
  }

  get cwd(): string {
    return this.established?.cwd ?? this.inherited?.cwd ?? '';
  }

  get size(): Size {
    return this.display.size;
  }

  get screen(): Screen {
    return this.display.screen.look({ partial: true });
  }

  /** Whether a command of the user's runs or waits. */
  get isBusy(): boolean {
    return this.queue.some(({ isQuiet, isSettled }) => !isQuiet && !isSettled);
  }

  /** For a job that has ended: whether its shell was kept, for the sake of `&` jobs. */
  get hasJobsLeft(): boolean {
    return this.successor !== undefined && this.session?.hasExited === false;
  }

  /** What a new shell takes over, as of the end of the last command. */
  get inheritance(): Inheritance | undefined {
    const session = this.established;
    return session
      ? { cwd: session.cwd, exports: session.transport.exports(), place: session.transport.place }
      : this.inherited;
  }

  catchUp(): void {
    this.session?.transport.pty.drain();
  }

  enqueue(execution: Execution): void {
    this.checkUsable();
    execution.accept();
    this.take([execution]);
  }

  /** Keeps the running command alone. The queued ones go to `successor`, as does what is printed here after its end. */
  handOverTo(successor: Runner): void {
    this.successor = successor;
    (successor.session as Session).isReplacement = true;
    successor.take(this.queue.splice(1));
  }

  /** `enteredClosed` is the end of the shell that its command has led to, if that has to go first. */
  close(enteredClosed?: Promise<void>): Promise<void> {
    this.closed ??= (async () => {
      const [current] = this.queue;
      // A job is in no queue, so it gets a result however early it is ended.
      if (this.isJob && !this.established) current?.interrupt('interrupt');
      if (this.launcher.borrowedDisplay) {
        // There is no terminal to hang up, and only an idle shell can be asked to leave.
        await enteredClosed;
        current?.interrupt('interrupt');
        await current?.result.catch(() => {});
      }
      await this.session?.close();
      await this.working;
      if (!this.launcher.borrowedDisplay) this.display.close();
    })();
    return this.closed;
  }

  checkUsable(): void {
    if (!this.launcher.isOpen) {
      throw new ShellError(
        'CLOSED',
        'The entered shell has ended, so the command was not run. Start it again from the outer shell, and enter that.',
      );
    }
    if (this.closed) throw new ShellError('CLOSED', 'The shell is closed, so the command was not run. Open another.');
    if (this.session?.hasExited && !this.options.restart) {
      throw new ShellError(
        'CLOSED',
        'The shell has exited and restart is off, so the command was not run. Open another.',
      );
    }
  }

  /** Starts a new shell if the last has ended. Rejects, once, if that is not in the promised folder. */
  async ready(): Promise<void> {
    this.checkUsable();
    if (this.session?.hasExited !== false || this.connecting) await this.connect();
    this.checkCwd();
  }

  connect(): Promise<Session> {
    this.connecting ??= this.startWithState().finally(() => {
      this.connecting = undefined;
    });
    return this.connecting;
  }

  private checkCwd(): void {
    const session = this.session as Session;
    const promised = session.promisedCwd;
    session.promisedCwd = undefined;
    if (!promised || promised === session.cwd) return;
    const error = this.isJob ? whyJobElsewhere(promised) : whyElsewhere(promised, this.cwd);
    // All that are queued were meant for the same folder.
    for (const execution of this.queue) execution.fail(error);
    throw error;
  }

  /** A state that ends every new shell is left behind. Far away the connection is the likelier cause, so it is kept. */
  private async startWithState(): Promise<Session> {
    await this.session?.ended;
    const state = this.inheritance?.exports ?? '';
    return this.start(state).catch((error) => {
      if (!state || this.isJob || this.options.via || !this.established) throw error;
      if (this.launcher.borrowedDisplay || !['START_FAILED', 'START_TIMEOUT'].includes(error.code)) throw error;
      return this.start('', `${NOT_CARRIED}all variables, functions and settings, with which no shell would start`);
    });
  }

  private async start(exports: string, givenState = exports): Promise<Session> {
    const { rc, login, env, carrier, startTimeoutMs } = this.options;
    this.checkUsable();
    const nonce = randomUUID();
    const promised = this.established?.promisedCwd ?? this.cwd;
    const settings = {
      ...this.size,
      cwd: this.nextCwd(),
      env: { ...NO_PAGERS, ...env },
      rc,
      login,
      carrier,
      nonce,
      exports,
    };
    if (!this.launcher.borrowedDisplay) this.display.startShell();
    const session = new Session(this.launcher.launch(settings), nonce, this.display, this.meanwhile, startTimeoutMs);
    this.session = session;
    await session.opened.catch((error) => {
      if (this.closed) this.checkUsable();
      throw error;
    });
    session.isReplacement = this.established !== undefined;
    this.isInAnotherPlace = isAnotherPlace(this.inheritance?.place, session.transport.place);
    this.established = session;
    this.givenState = this.isInAnotherPlace ? `${givenState}\n${NOT_CARRIED}${LEFT_IN_OTHER_PLACE}` : givenState;
    session.promisedCwd = promised || undefined;
    return session;
  }

  private take(executions: readonly Execution[]): void {
    this.queue.push(...executions);
    if (executions.length > 0) this.working ??= this.work();
  }

  private async work(): Promise<void> {
    for (const queue = this.queue; queue.length > 0; queue.shift()) {
      const [execution] = queue;
      await this.execute(execution).catch((error) => execution.fail(error));
    }
    this.working = undefined;
  }

  /** The way of one command, from the head of the queue to its result. */
  private async execute(execution: Execution): Promise<void> {
    let deadShells = 0;
    for (let offers = 1; !execution.stoppedBy && !execution.isSettled; offers++) {
      this.checkUsable();
      if (this.session?.hasExited !== false || this.connecting) await this.connect();
      // A job that names its folder in full does not depend on the shell's.
      if (!this.isJob || !isAbsolute(execution.setup.cwd ?? '')) this.checkCwd();
      const session = this.session as Session;
      if (this.isJob || session.isReplacement)
        execution.notCarried = notCarriedIn(`${this.givenState}\n${session.transport.exports()}`);
      const { commandLine: text, setup, stop$, isQuiet } = execution;
      let { timeoutMs } = execution.options;
      if (setup.stdin && session.transport.inputSteps && !execution.stoppedBy) {
        const startedAt = performance.now();
        await sendInput(execution, setup.stdin, session);
        timeoutMs &&= Math.max(1, timeoutMs - (performance.now() - startedAt));
      }

      // The session delivers the text, and tells of the start, the output and the end.
      let outcome = NEVER_RAN;
      const offer$ = execution.stoppedBy ? EMPTY : session.offer({ text, setup, timeoutMs, stop$, isQuiet });
      try {
        await offer$.forEach((event) => {
          if (event.type === 'settled') outcome = event.outcome;
          else execution.fold(event);
        });
      } catch (error) {
        // A caller who has stopped the command wants a result, and not advice on how to run it again.
        if (!execution.stoppedBy) throw error;
        outcome = { ...NEVER_RAN, shellExited: true };
      }
      if (execution.stoppedBy) await session.transport.finishStopping?.();

      // A shell can die at its prompt, unnoticed until it is given a command. The command gets a second shell, and no third.
      if (outcome.ran || execution.stoppedBy || (outcome.shellExited && ++deadShells > 1))
        return this.conclude(execution, outcome);
      if (offers === MAX_OFFERS) {
        await session.close();
        const message = `The shell dropped the command ${offers} times, so it was closed, and this command was not run. Run it again.`;
        throw new ShellError('START_FAILED', message, this.display.screen.lastLook());
      }
    }
  }

  private async conclude(execution: Execution, outcome: Outcome): Promise<void> {
    // A far side replaces a plain sh by itself.
    if (outcome.shellExited && !this.options.restart) await this.session?.close();
    const isJob = this.isJob || this.successor !== undefined;
    // A job's result comes when nothing of it is left, so that its port is free for the next. A terminal that was the
    // shell's may have earlier `&` jobs, which go on.
    if (this.isJob || (isJob && this.session?.transport.isAlone?.())) {
      await this.session?.close();
      // Its last prompt's hooks speak of a shell that is gone.
      this.meanwhile.take();
    }
    execution.finish(isJob ? { ...outcome, shellExited: false } : outcome);
    if (this.successor) this.meanwhile.passOnTo(this.successor.meanwhile);
  }

  /** The last cwd, or the nearest folder above it that is still there. */
  private nextCwd(): string | undefined {
    let cwd = this.inheritance?.cwd;
    if (!cwd || this.options.via) return cwd || this.options.cwd;
    while (cwd !== '/' && !isFolder(cwd)) cwd = resolve(cwd, '..');
    return cwd;
  }
}
