import type { ShellName } from '../../drivers/shell/dialects/dialect.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import { checkDuration } from '../../operators/check-duration.js';
import { checkedOutputLimit } from '../../operators/commands/output-buffer.js';
import type { Screen } from '../../operators/emulate/screen.js';
import { ShellError } from '../errors.js';
// biome-ignore lint/suspicious/noImportCycles: command.ts imports only the type of Shell
import { Command, type ShellActions, StartedCommand } from './command.js';
import { Execution } from './execution.js';
import { enteredLauncher, type Launcher, ptyLauncher } from './launcher.js';
import { chooseShell, optionsForEntered, type RunOptions, type ShellOptions } from './options.js';
import { Recording } from './recording.js';
import { Runner } from './runner.js';
import { whyNotEntered } from './start-failures.js';

/** A real interactive shell that runs one command after another, and keeps its state between them. */
export class Shell implements AsyncDisposable {
  readonly #options: ShellOptions;
  readonly #name: ShellName;
  readonly #launcher: Launcher;
  readonly #foreground: Runner;
  readonly #jobs = new Set<Runner>();
  #recording: Recording | undefined;
  /** The last that a command in the foreground has led to. */
  #entered: Shell | undefined;
  #closed: Promise<void> | undefined;

  static async open(options: ShellOptions = {}): Promise<Shell> {
    const chosen = chooseShell(options);
    checkDuration('startTimeoutMs', options.startTimeoutMs);
    checkedOutputLimit(options.maxOutputBytes);
    return new Shell(chosen.dialect.name, ptyLauncher(chosen, options.via), options).#connect();
  }

  private constructor(name: ShellName, launcher: Launcher, options: ShellOptions) {
    this.#name = name;
    this.#launcher = launcher;
    this.#options = options;
    this.#foreground = new Runner(launcher, options);
  }

  get name(): ShellName {
    return this.#name;
  }

  /** Of the current shell process, or with `via` of the carrier. An entered shell has that of the outer one. */
  get pid(): number {
    return this.#foreground.pid;
  }

  /** As of the end of the last command. */
  get cwd(): string {
    return this.#foreground.cwd;
  }

  get size(): Size {
    return this.#foreground.size;
  }

  get screen(): Screen {
    return this.#foreground.screen;
  }

  /** Queues a command, or starts a background job. If it is refused, awaiting it or waiting for it throws. */
  run(text: string, options: RunOptions = {}): Command {
    const { execution, runner } = this.#prepare(text, options);
    try {
      this.#enqueue(execution, runner, options);
    } catch (error) {
      queueMicrotask(() => execution.fail(error));
    }
    return new Command(execution, this.#actionsOn(execution));
  }

  /** Like `run`, for a command that may never be awaited. So one that is refused throws here. */
  start(text: string, options: RunOptions = {}): StartedCommand {
    const { execution, runner } = this.#prepare(text, options);
    this.#enqueue(execution, runner, options);
    return new StartedCommand(execution, this.#actionsOn(execution));
  }

  /** Resizes the terminals of the background jobs too. */
  resize(cols: number, rows: number): void {
    const size = checkedSize({ cols, rows });
    for (const runner of [this.#foreground, ...this.#jobs]) runner.display.resize(size);
  }

  /** Ends the shell, its jobs and all that runs on their terminals. A running command gets its result, and queued ones reject. */
  close(): Promise<void> {
    this.#closed ??= (async () => {
      const enteredClosed = this.#launcher.borrowedDisplay && this.#entered?.close();
      await Promise.all([this.#foreground, ...this.#jobs].map((runner) => runner.close(enteredClosed)));
      this.#recording?.close();
    })();
    return this.#closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #connect(): Promise<Shell> {
    const { record } = this.#options;
    try {
      if (record !== undefined) this.#recording = new Recording(record, this.#foreground.display);
      await this.#foreground.connect();
    } catch (error) {
      await this.close();
      throw error;
    }
    return this;
  }

  #actionsOn(execution: Execution): ShellActions {
    return { enter: () => this.#enter(execution) };
  }

  async #enter(execution: Execution): Promise<Shell> {
    await execution.leftQueue();
    const { terminal, result } = execution;
    if (!terminal) throw execution.failure?.error ?? whyNotEntered('ended');
    const entered = await terminal.enter({ result, interrupt: () => execution.interrupt('interrupt') });
    this.#entered = new Shell('bash', enteredLauncher(entered, terminal.display), optionsForEntered(this.#options));
    return this.#entered.#connect();
  }

  #prepare(text: string, options: RunOptions): { execution: Execution; runner: Runner } {
    const { background = false, maxOutputBytes = this.#options.maxOutputBytes } = options;
    if (typeof background !== 'boolean') {
      throw new TypeError(`background must be true or false, but got ${JSON.stringify(background)}.`);
    }
    // Before a job has a screen that would have to be freed.
    checkedOutputLimit(maxOutputBytes);
    const runner =
      background && !this.#launcher.borrowedDisplay
        ? new Runner(
            this.#launcher,
            { ...this.#options, ...this.size },
            { inherited: this.#foreground.inheritance, isJob: true },
          )
        : this.#foreground;
    const execution = new Execution(text, { ...options, maxOutputBytes }, () => runner, this.#options.widths);
    return { runner, execution };
  }

  #enqueue(execution: Execution, runner: Runner, { background }: RunOptions): void {
    if (runner !== this.#foreground) this.#startJob(execution, runner);
    else if (!background) runner.enqueue(execution);
    else {
      throw new ShellError(
        'BAD_COMMAND',
        'An entered shell has only one terminal, so the background job was not run. End the command with &, or open a shell with via.',
      );
    }
  }

  #startJob(execution: Execution, job: Runner): void {
    const free = (): void => void job.close().then(() => this.#jobs.delete(job));
    try {
      this.#foreground.checkUsable();
      job.enqueue(execution);
    } catch (error) {
      free();
      throw error;
    }
    this.#jobs.add(job);
    execution.settled$.subscribe(free);
  }
}
