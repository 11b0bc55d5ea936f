import { constants } from 'node:os';
import type { Observable } from 'rxjs';
import { SpawnError } from '../errors.js';
import { endAttached, endSession, sendSignal } from '../process/end-processes.js';
import { type Environment, isFolder, requireProgram } from '../process/find-program.js';
import { checkedSize, type Size } from '../size.js';
import { KeyPacer, type PacedKey } from './key-pacer.js';
import { PacedPty } from './paced-pty.js';
import { requirePtys } from './platform.js';
import { PtyDevice } from './pty-device.js';
import { PtyReader } from './pty-reader.js';
import { PtyWriter } from './pty-writer.js';
import { type ChildOptions, startChild } from './start-child.js';

export interface PtyOptions extends Partial<Size> {
  readonly cwd?: string;
  /** Extends `process.env`; `undefined` removes a variable. TERM is `xterm-256color` unless it is set here. */
  readonly env?: Environment;
  /** Descriptors of this process that the program inherits, under the same numbers. */
  readonly descriptors?: readonly number[];
}

export interface PtyExit {
  /** As a shell reports it: 128 plus the number of the signal, if one killed the program. */
  readonly exitCode: number;
  readonly signal: NodeJS.Signals | undefined;
}

/** A program on a pty. After its exit, `write`, `resize` and `kill` do nothing. */
export interface Pty extends AsyncDisposable {
  readonly pid: number;
  readonly size: Size;
  /** Hot. What is printed while there is no subscriber is kept for the next. Completes after the last byte. */
  readonly data$: Observable<Uint8Array>;
  /** Resolves after `data$` has completed for its subscribers. Never rejects. */
  readonly exited: Promise<PtyExit>;
  /** Bytes of input that the kernel has not taken yet. */
  readonly queuedBytes: number;
  write(data: string | Uint8Array): void;
  /** Writes the answer to a query ahead of the keys that `writeKeys` still holds. */
  writeReply(reply: Uint8Array): void;
  /** Writes each key once the program has read the last and waits for more, or has failed to for a second. */
  writeKeys(keys: readonly PacedKey[]): Promise<void>;
  resize(cols: number, rows: number): void;
  /** Stops `data$`. The program blocks once the kernel's buffer is full. */
  pause(): void;
  resume(): void;
  /** Like `pause`, until the function that it returns is called. Each hold is counted, and lifts no other. */
  hold(): () => void;
  /** Emits on `data$`, before it returns, all that the program has written so far. */
  drain(): void;
  /** Signals the program itself; SIGTERM by default. */
  kill(signal?: NodeJS.Signals): void;
  /** Ends the program and everything else on its terminal. */
  close(): Promise<void>;
}

export class PtyProcess extends PacedPty implements Pty {
  readonly pid: number;
  readonly data$: Observable<Uint8Array>;
  readonly exited: Promise<PtyExit>;
  readonly device: PtyDevice;
  size: Size;
  /** Carries output of the program past the pty, and is drained and held along with it. */
  sidePipe: Pick<Pty, 'drain' | 'hold'> | undefined;
  private readonly reader: PtyReader;
  protected readonly input: KeyPacer;
  private readonly holds = new Set<symbol>();
  private endPause: (() => void) | undefined;
  private running = true;
  private closing = false;
  private sessionEnded: Promise<void> | undefined;

  /** `ends` says what goes with the program: all on its terminal, or all but what the user has detached. */
  constructor(
    file: string,
    args: readonly string[],
    options: PtyOptions & Pick<ChildOptions, 'redirections'>,
    private readonly ends: 'all' | 'attached' = 'all',
  ) {
    super();
    requirePtys();
    const { cwd = '.', descriptors = [], redirections } = options;
    const env = { ...process.env, TERM: 'xterm-256color', ...options.env };
    this.size = checkedSize(options);
    if (!isFolder(cwd)) {
      throw new SpawnError('BAD_CWD', `The folder ${JSON.stringify(cwd)} cannot be entered. Create it, or change cwd.`);
    }
    requireProgram(file, env, cwd);

    this.device = new PtyDevice(this.size);
    this.reader = new PtyReader(this.device.master);
    this.input = new KeyPacer(new PtyWriter(this.device), { device: this.device, leader: () => this.pid });
    this.data$ = this.reader.data$;
    try {
      const child = startChild(this.device.path, [file, ...args], { cwd, env, descriptors, redirections });
      this.pid = child.pid;
      this.device.setLeader(child.pid);
      this.exited = new Promise((resolve) => {
        child.once('exit', (code, signal) => {
          const exit = {
            exitCode: code ?? 128 + (signal ? constants.signals[signal] : 0),
            signal: signal ?? undefined,
          };
          // At once, because the session's number is free for reuse as soon as its last process has gone.
          this.endSession();
          void this.release().then(() => resolve(exit));
        });
      });
    } catch (error) {
      void this.release();
      throw error;
    }
  }

  /** By `performance.now()`. */
  get lastInputAt(): number {
    return this.device.lastInputAt;
  }

  /** Drops all input that the program has not read, whether the kernel has it or we still do. */
  discardInput(): void {
    this.input.discard();
    this.device.flushInput();
  }

  tellSize(size: Size): void {
    this.device.resize(size);
  }

  pause(): void {
    this.endPause ??= this.hold();
  }

  resume(): void {
    const { endPause } = this;
    this.endPause = undefined;
    endPause?.();
  }

  hold(): () => void {
    const hold = Symbol();
    const update = (): void => this.reader.setPaused(this.holds.size > 0 && !this.closing);
    this.holds.add(hold);
    update();
    const endSideHold = this.sidePipe?.hold();
    return () => {
      if (!this.holds.delete(hold)) return;
      update();
      endSideHold?.();
    };
  }

  drain(): void {
    this.sidePipe?.drain();
    this.reader.drain();
  }

  kill(signal: NodeJS.Signals = 'SIGTERM'): void {
    if (this.running) sendSignal(this.pid, signal);
  }

  async close(): Promise<void> {
    // A child that has only just been started is already in its own session, so this finds it.
    this.endSession();
    this.closing = true;
    this.reader.readOnRegardless();
    await Promise.all([this.sessionEnded, this.exited]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private endSession(): void {
    this.sessionEnded ??= this.ends === 'all' ? endSession(this.pid) : endAttached(this.pid, this.device.path);
  }

  private release(): Promise<void> {
    this.running = false;
    this.input.end();
    return this.reader.end(() => this.device.close());
  }
}
