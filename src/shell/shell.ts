import { BASH } from '../../drivers/shell/dialects/bash.js';
import type { ShellName } from '../../drivers/shell/dialects/dialect.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import { checkDuration } from '../../operators/check-duration.js';
import { checkedOutputLimit } from '../../operators/commands/output-buffer.js';
import type { Screen } from '../../operators/emulate/screen.js';
// biome-ignore lint/suspicious/noImportCycles: command.ts imports only the type of Shell
import { Command, StartedCommand } from './command.js';
import { EnteredRunner } from './entered-runner.js';
import { openDoorway } from './entry.js';
import { Execution } from './execution.js';
import { JobRunner } from './job-runner.js';
import { type ChosenShell, chooseShell, optionsForEntered, type RunOptions, type ShellOptions } from './options.js';
import { Runner } from './runner.js';

/** A real interactive shell that runs one command after another, and keeps its state between them. */
export class Shell implements AsyncDisposable {
  readonly #options: ShellOptions;
  readonly #chosen: ChosenShell;
  readonly #foreground: Runner;
  readonly #jobs = new Set<JobRunner>();
  #closed: Promise<void> | undefined;

  static async open(options: ShellOptions = {}): Promise<Shell> {
    const chosen = chooseShell(options);
    checkDuration('startTimeoutMs', options.startTimeoutMs);
    checkedOutputLimit(options.maxOutputBytes);
    return new Shell(chosen, options, new Runner(chosen, options)).#connect();
  }

  private constructor(chosen: ChosenShell, options: ShellOptions, foreground: Runner) {
    this.#chosen = chosen;
    this.#options = options;
    this.#foreground = foreground;
  }

  get name(): ShellName {
    return this.#chosen.dialect.name;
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
      this.#enqueue(execution, runner);
    } catch (error) {
      queueMicrotask(() => execution.fail(error));
    }
    return new Command(execution, runner, () => this.#enter(execution));
  }

  /** Like `run`, for a command that may never be awaited. So one that is refused throws here. */
  start(text: string, options: RunOptions = {}): StartedCommand {
    const { execution, runner } = this.#prepare(text, options);
    this.#enqueue(execution, runner);
    return new StartedCommand(execution, runner, () => this.#enter(execution));
  }

  /** Resizes the terminals of the background jobs too. */
  resize(cols: number, rows: number): void {
    const size = checkedSize({ cols, rows });
    for (const runner of [this.#foreground, ...this.#jobs]) runner.resize(size);
  }

  /** Ends the shell, its jobs and all that runs on their terminals. A running command gets its result, and queued ones reject. */
  close(): Promise<void> {
    this.#closed ??= Promise.all([this.#foreground, ...this.#jobs].map((runner) => runner.close())).then(() => {});
    return this.#closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #connect(): Promise<Shell> {
    try {
      await this.#foreground.connect();
    } catch (error) {
      await this.close();
      throw error;
    }
    return this;
  }

  async #enter(execution: Execution): Promise<Shell> {
    const { doorway, passage, display } = await openDoorway(execution);
    const options = optionsForEntered(this.#options);
    const chosen = { file: 'bash', dialect: BASH };
    const inner = new Shell(chosen, options, new EnteredRunner(chosen, options, passage, display));
    doorway.guest = inner;
    return inner.#connect();
  }

  #prepare(text: string, options: RunOptions): { execution: Execution; runner: Runner } {
    const { background = false, maxOutputBytes = this.#options.maxOutputBytes } = options;
    if (typeof background !== 'boolean') {
      throw new TypeError(`background must be true or false, but got ${JSON.stringify(background)}.`);
    }
    // Before a job has a screen that would have to be freed.
    checkedOutputLimit(maxOutputBytes);
    const runner =
      background && !(this.#foreground instanceof EnteredRunner)
        ? new JobRunner(
            this.#chosen,
            { ...this.#options, ...this.size, record: undefined },
            { inherited: this.#foreground.inheritance },
          )
        : this.#foreground;
    return { runner, execution: new Execution(text, { ...options, maxOutputBytes }, runner, this.#options.widths) };
  }

  #enqueue(execution: Execution, runner: Runner): void {
    if (runner instanceof JobRunner) this.#startJob(execution, runner);
    else runner.enqueue(execution);
  }

  #startJob(execution: Execution, job: JobRunner): void {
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
