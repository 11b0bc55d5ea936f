import { closeSync, openSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { Subject, Subscription } from 'rxjs';
import { FileError, messageOf } from '../../drivers/errors.js';
import type { StopSignal } from '../../drivers/shell/transport.js';
import type { Size } from '../../drivers/size.js';
import { checkDuration } from '../../operators/check-duration.js';
import { after } from '../after.js';
import type { Key } from '../live-screen.js';
import { TerminalProcess } from '../sinks/terminal-process.js';
import { escalate } from '../../operators/shell/escalation.js';
import { checkCommandText, type RunOptions } from './options.js';
import { type CommandResult, type StopReason, toResult } from './result.js';
import type { Job, Outcome, Session } from './session.js';

const INTERRUPTED = 128 + constants.signals.SIGINT;
const NEVER_RAN: Outcome = { ran: false, exitCode: INTERRUPTED, shellExited: false };

/** Bytes to write as they are, or a list of keys. */
type Input = string | Uint8Array | Key[];

export interface ExecutionContext {
  readonly cwd: string;
  readonly size: Size;
}

/** The life of one command, from the queue to its result. `Command` is its public face. */
export class Execution implements Job {
  /** Completes when the command has settled. */
  readonly output$ = new Subject<Uint8Array>();
  readonly process: TerminalProcess;
  readonly result: Promise<CommandResult>;
  /** Set while the command runs. */
  session: Session | undefined;
  isSettled = false;
  failure: { error: unknown } | undefined;
  stoppedBy: StopReason | undefined;
  /** Counts the writes, so that a wait can tell whether one came between two looks. */
  writes = 0;
  private settle!: { resolve(result: CommandResult): void; reject(error: unknown): void };
  private readonly whileRunning = new Subscription();
  private readonly untilSettled = new Subscription();
  private earlyInput: Input[] | undefined = [];
  private unsentKeyLists = 0;
  private isClaimed = false;
  private startedAt: number | undefined;
  private durationMs = 0;
  private forcedWith: StopSignal | undefined;
  private file: number | undefined;

  constructor(
    readonly text: string,
    private readonly options: RunOptions,
    readonly context: ExecutionContext,
  ) {
    this.process = new TerminalProcess(this.output$, options);
    this.result = new Promise((resolve, reject) => {
      this.settle = { resolve, reject };
    });
    // A caller who only listens to events must not crash the process.
    this.result.catch(() => {});
  }

  get isTyping(): boolean {
    return this.unsentKeyLists > 0;
  }

  /** Checks the request, and throws if it cannot be run. */
  accept(): void {
    const { timeoutMs, signal, outputFile } = this.options;
    checkCommandText(this.text);
    checkDuration('timeoutMs', timeoutMs);
    if (outputFile !== undefined) this.openFile(outputFile);
    const abort = (): void => this.interrupt('abort');
    signal?.addEventListener('abort', abort);
    this.untilSettled.add(() => signal?.removeEventListener('abort', abort));
    if (signal?.aborted) queueMicrotask(abort);
  }

  claim(): boolean {
    if (this.options.signal?.aborted) this.interrupt('abort');
    this.isClaimed = !this.isSettled;
    return this.isClaimed;
  }

  /** The shell that it was handed to has died without starting it. */
  unclaim(): void {
    this.isClaimed = false;
    if (this.stoppedBy) this.finish(NEVER_RAN);
  }

  start(session: Session): void {
    this.session = session;
    this.startedAt = performance.now();
    for (const data of this.earlyInput ?? []) this.write(data);
    this.earlyInput = undefined;
    this.whileRunning.add(after(this.options.timeoutMs, () => this.interrupt('timeout')));
    if (this.stoppedBy) this.escalate(session);
  }

  print(bytes: Uint8Array): void {
    if (this.file !== undefined) this.writeFile(this.file, bytes);
    this.output$.next(bytes);
  }

  stop(): void {
    if (!this.session) return;
    this.durationMs = performance.now() - (this.startedAt as number);
    this.session.transport.drain();
    this.session = undefined;
    this.whileRunning.unsubscribe();
  }

  /** Returns false if the command has ended. */
  write(input: Input): boolean {
    this.writes++;
    const { session } = this;
    // Decided first, since sending keys reads output, and may come upon the end that they have caused.
    const isAccepted = !this.isSettled && (session !== undefined || this.earlyInput !== undefined);
    if (!session) this.earlyInput?.push(input);
    else if (Array.isArray(input)) {
      this.unsentKeyLists++;
      void session.screen.send(input).then(() => this.unsentKeyLists--);
    } else session.transport.write(input);
    return isAccepted;
  }

  interrupt(reason: StopReason): void {
    const hasEnded = this.isSettled || (this.startedAt !== undefined && !this.session);
    if (hasEnded || this.stoppedBy) return;
    this.stoppedBy = reason;
    // One that has been handed over is left to `start`: a signal before that would drop it without a word.
    if (this.session) this.escalate(this.session);
    else if (!this.isClaimed) this.finish(NEVER_RAN);
  }

  finish({ exitCode: reported, shellExited }: Outcome): void {
    if (this.isSettled) return;
    const { forcedWith, stoppedBy, durationMs, context } = this;
    // After a forced signal the shell is interrupted too, and reports that instead.
    const exitCode = forcedWith && reported === INTERRUPTED ? 128 + constants.signals[forcedWith] : reported;
    const ending = { exitCode, cwd: context.cwd, durationMs, shellExited, stoppedBy };
    if (this.failure) this.settle.reject(this.failure.error);
    else this.settle.resolve(toResult(ending, this.process.output, context.size));
    this.isSettled = true;
    this.stop();
    this.untilSettled.unsubscribe();
    this.output$.complete();
  }

  fail(error: unknown): void {
    if (this.isSettled) return;
    this.failure = { error };
    this.finish(NEVER_RAN);
  }

  private escalate({ transport }: Session): void {
    transport.drain();
    const age = performance.now() - (this.startedAt as number);
    this.whileRunning.add(
      escalate(transport, age, (signal) => {
        this.forcedWith = signal;
      }),
    );
  }

  private openFile(path: string): void {
    try {
      const file = openSync(path, 'w', 0o600);
      this.file = file;
      this.untilSettled.add(() => closeSync(file));
    } catch (cause) {
      throw new FileError(`Cannot open outputFile (${messageOf(cause)}). Name a file in a writable folder.`, { cause });
    }
  }

  /** Synchronous, so that a slow disk holds the command back instead of filling the memory. */
  private writeFile(file: number, bytes: Uint8Array): void {
    try {
      writeFileSync(file, bytes);
    } catch (cause) {
      this.file = undefined;
      const message = `Cannot write all of outputFile (${messageOf(cause)}). The command ran to its end. Free some space.`;
      this.failure = { error: new FileError(message, { cause }) };
    }
  }
}
