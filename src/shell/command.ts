import { concat, defer, from, type Observable, type Subscription } from 'rxjs';
import { UnreadOutput } from '../../operators/commands/unread-output.js';
import { checkOptions } from '../../operators/options.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { Observation } from '../../operators/shell/needs.js';
import type { WaitOptions } from '../../operators/shell/wait-reason.js';
import { encodePaste, keysOf, pressesOf } from '../screen/input/keys.js';
import type { ProcessEvents } from '../sinks/terminal-process.js';
import type { CommandText } from './command-text.js';
import type { Execution } from './execution.js';
import type { CommandResult } from './result.js';
// biome-ignore lint/suspicious/noImportCycles: a shell gives commands, and a command gives a shell; this is a type only
import type { Shell } from './shell.js';
import { Waiter, type WaitResult } from './waiter.js';

export type CommandListener<Name extends keyof ProcessEvents> = (...args: ProcessEvents[Name]) => void;

/** What only its shell can do for a command. */
export interface ShellActions {
  enter(): Promise<Shell>;
  toBackground(): Promise<boolean>;
  keepsShell?(): boolean;
}

/** A loop that is this far behind holds the command back. */
const MAX_LAG_BYTES = 8 * 1024 * 1024;

/** A command that is queued, running or done. It is not thenable, so an async function can return it. */
export class StartedCommand implements AsyncIterable<string>, AsyncDisposable {
  private readonly execution: Execution;
  private readonly waiter: Waiter;
  private readonly shell: ShellActions;

  /** @internal */
  constructor(execution: Execution, shell: ShellActions) {
    this.shell = shell;
    this.execution = execution;
    this.waiter = new Waiter(execution);
  }

  get commandLine(): string {
    return this.execution.commandLine;
  }

  /** Resolves for any exit code. Rejects only if the command could not be run, or its `outputFile` not written. */
  get result(): Promise<CommandResult> {
    return this.execution.result;
  }

  /** What a person would read so far, with the unfinished line. Reading it takes nothing from `wait`. */
  get text(): string {
    return this.execution.text.toString();
  }

  /** @internal */
  get sharedText(): CommandText {
    return this.execution.text;
  }

  /** @internal */
  get hidesInput(): boolean {
    return this.execution.foreground?.hidesInput ?? false;
  }

  /** @internal */
  get isEntered(): boolean {
    return this.execution.foreground?.isEntered ?? false;
  }

  /** @internal */
  get meanwhile(): string {
    return this.execution.meanwhile;
  }

  /** @internal */
  get notCarried(): readonly string[] {
    return this.execution.notCarried;
  }

  /** @internal Whether it was moved to the background, and the shell that went with it is still there. */
  get keepsShell(): boolean {
    return this.shell.keepsShell?.() ?? false;
  }

  /** @internal */
  observe(): Observation | undefined {
    return this.isEntered ? undefined : this.execution.foreground?.observe();
  }

  /** @internal */
  hasUnread(pattern: RegExp): boolean {
    return pattern.test(this.waiter.peek());
  }

  get isDone(): boolean {
    return this.execution.isSettled;
  }

  /** The screen of the terminal that it runs on: the shell's, or a background job's own, which is kept after its end. */
  get screen(): Screen {
    return this.execution.place().screen;
  }

  /** The output from its start, as far as it is kept, and then live. */
  get output$(): Observable<Uint8Array> {
    const { process, output$ } = this.execution;
    return defer(() => {
      const printed = process.output.partsWithNotice().filter((part) => part.length > 0);
      return concat(from(printed), output$);
    });
  }

  on<Name extends keyof ProcessEvents>(name: Name, listener: CommandListener<Name>): this {
    this.execution.process.on(name, listener as never);
    return this;
  }

  once<Name extends keyof ProcessEvents>(name: Name, listener: CommandListener<Name>): this {
    this.execution.process.once(name, listener as never);
    return this;
  }

  off<Name extends keyof ProcessEvents>(name: Name, listener: CommandListener<Name>): this {
    this.execution.process.off(name, listener as never);
    return this;
  }

  /** The name by which `events.once` and `fromEvent` look for `off`. */
  removeListener<Name extends keyof ProcessEvents>(name: Name, listener: CommandListener<Name>): this {
    return this.off(name, listener);
  }

  /** The output that neither this nor a `line` event has handed out: whole lines while it runs, and then the rest. */
  getUnretrievedOutput(): string {
    return this.execution.process.getUnretrievedOutput();
  }

  /** Resolves when the command ends or needs something, and says which. It never ends the command. */
  wait(options: WaitOptions = {}): Promise<WaitResult> {
    return this.waiter.wait(options);
  }

  /** Sends bytes as they are, once it has started. What it leaves unread is discarded. Returns false if it has ended. */
  write(data: string | Uint8Array, options?: never): boolean {
    checkOptions('command.write', options, []);
    return this.execution.write(data);
  }

  /** Types text key by key. A line end in it is the Enter key. Returns false if the command has ended. */
  type(text: string, options?: never): boolean {
    checkOptions('command.type', options, []);
    return this.execution.write(keysOf(text));
  }

  /** Pastes text, in brackets if the program has asked for them. Returns false if the command has ended. */
  paste(text: string, options?: never): boolean {
    checkOptions('command.paste', options, []);
    return this.execution.write([(modes) => encodePaste(text, modes)]);
  }

  /** Presses keys such as `Enter`, `ArrowDown` or `Ctrl+D`. Returns false if the command has ended. */
  press(...keys: string[]): boolean {
    return this.execution.write(pressesOf(keys));
  }

  /**
   * Gives a `Shell` for the shell that this command has started, such as with `ssh host` or `sudo -s`. Answer any
   * password first. Until that shell is closed, this command takes no input, and has no output of its own.
   */
  enter(options?: never): Promise<Shell> {
    checkOptions('command.enter', options, []);
    return this.shell.enter();
  }

  /**
   * Makes the running command a background job, which keeps its terminal. The shell goes on in a new process, with the
   * state from before the command. Resolves with false if the command has ended first.
   */
  toBackground(options?: never): Promise<boolean> {
    checkOptions('command.toBackground', options, []);
    return this.shell.toBackground();
  }

  /** Ends the command with SIGINT, and with SIGTERM and SIGKILL if it must. One that is still queued never runs. */
  interrupt(options?: never): Promise<CommandResult> {
    checkOptions('command.interrupt', options, []);
    this.execution.interrupt('interrupt');
    return this.result;
  }

  /** The output from its start, decoded, as it comes. A slow loop holds the command back, and loses nothing. */
  async *[Symbol.asyncIterator](): AsyncGenerator<string, void> {
    const execution = this.execution;
    const unread = new UnreadOutput(Infinity);
    let wake = (): void => {};
    let hold: Subscription | undefined;
    const subscription = this.output$.subscribe({
      next(bytes) {
        unread.append(bytes);
        if (unread.length > MAX_LAG_BYTES) hold ??= execution.foreground?.hold();
        wake();
      },
      complete: () => wake(),
    });
    try {
      while (!subscription.closed || unread.length > 0) {
        const text = subscription.closed ? unread.takeAll() : unread.takeCharacters();
        const more = new Promise<void>((resolve) => {
          wake = resolve;
        });
        const held = hold;
        hold = undefined;
        held?.unsubscribe();
        if (text !== '') yield text;
        if (!subscription.closed) await more;
      }
      await this.result;
    } finally {
      subscription.unsubscribe();
      hold?.unsubscribe();
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.interrupt().catch(() => {});
  }
}

/** A command that can be awaited for its result. */
export class Command extends StartedCommand implements PromiseLike<CommandResult> {
  // biome-ignore lint/suspicious/noThenProperty: being awaitable is the purpose of this class
  then<Fulfilled = CommandResult, Rejected = never>(
    onFulfilled?: ((result: CommandResult) => Fulfilled | PromiseLike<Fulfilled>) | null,
    onRejected?: ((error: unknown) => Rejected | PromiseLike<Rejected>) | null,
  ): Promise<Fulfilled | Rejected> {
    return this.result.then(onFulfilled, onRejected);
  }

  catch<Rejected = never>(
    onRejected: (error: unknown) => Rejected | PromiseLike<Rejected>,
  ): Promise<CommandResult | Rejected> {
    return this.result.catch(onRejected);
  }

  finally(onFinally: () => void): Promise<CommandResult> {
    return this.result.finally(onFinally);
  }
}
