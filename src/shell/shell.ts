import { BehaviorSubject, distinctUntilChanged, endWith, ignoreElements, type Observable, switchMap } from 'rxjs';
import { attempt } from '../../drivers/attempt.js';
import { notCarriedIn, type ShellName } from '../../drivers/shell/dialects/dialect.js';
import type { CommandInput } from '../../drivers/shell/input-source.js';
import type { RunOnHost } from '../../drivers/shell/local/local-script.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import { checkOptions } from '../../operators/options.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { ShellEvent } from '../../operators/shell/mark-commands.js';
import { knownSecrets } from '../../operators/text/known-secrets.js';
import { ShellError } from '../errors.js';
import { type ScreenshotOptions, takeScreenshot } from '../pictures/screenshot.js';
import type { ScreenView } from '../screen/live-screen.js';
import { ScreenOwner } from '../screen/screen-owner.js';
import { register, Steps, stepsOf } from '../screen/waits/steps.js';
// biome-ignore lint/suspicious/noImportCycles: command.ts imports only the type of Shell
import { Command, type ShellActions, StartedCommand } from './command.js';
// biome-ignore lint/suspicious/noImportCycles: as above
import { type DetachedJob, DetachedJobs, type DetachOptions, type ListedJob } from './detached/detached-jobs.js';
import { Execution } from './execution.js';
import { readFile, writeFile } from './files.js';
import { enteredLauncher, type Launcher, ptyLauncher } from './launcher.js';
import {
  optionsForEntered,
  type RunOptions,
  runSettings,
  type ShellOptions,
  type ShellSettings,
  shellSettings,
} from './options.js';
import { claimBeside, Recording } from './recording.js';
import { runScript, type ScriptOptions, type ScriptResult } from './run-script.js';
import { Runner } from './runner.js';
import { whyNotEntered, whyNotMoved } from './start-failures.js';

/** A real interactive shell that runs one command after another, and keeps its state between them. */
export class Shell extends ScreenOwner implements AsyncDisposable {
  private readonly options: ShellSettings;
  private readonly launcher: Launcher;
  private readonly runner$: BehaviorSubject<Runner>;
  /** Every other terminal that is still open. */
  private readonly jobs = new Set<Runner>();
  private readonly runnersOfJobs = new WeakMap<Execution, Runner>();
  private readonly detached: DetachedJobs;
  private recording: Recording | undefined;
  private readonly jobRecordings = new Map<Runner, Recording>();
  /** The last shell that a command in the foreground has led to. */
  private entered: Shell | undefined;
  private aside: Promise<Runner | undefined> | undefined;
  private closed: Promise<void> | undefined;

  static async open(options?: ShellOptions): Promise<Shell> {
    const settings = shellSettings(options);
    return new Shell(ptyLauncher(settings), settings).connect();
  }

  private constructor(launcher: Launcher, options: ShellSettings) {
    super();
    this.launcher = launcher;
    this.options = options;
    this.runner$ = new BehaviorSubject(new Runner(launcher, options));
    const runFar: RunOnHost = async (script, args, stdin) => {
      const aside = await this.asideIfBusy();
      return (await runScript(() => aside ?? this.runner, script, { args, stdin })).output;
    };
    const { run = runFar, program } = launcher.local ?? {};
    this.detached = new DetachedJobs(() => this.runner, options, run, program);
    const ended$ = this.runner$.pipe(ignoreElements(), endWith(undefined));
    register(this, new Steps({ screen: () => this.screenView(), ended$ }));
    stepsOf(this).secrets.learn(options.secrets ?? [], knownSecrets({ ...process.env, ...options.env }));
  }

  get name(): ShellName {
    return this.runner.transport.dialect.name;
  }

  /** `user@hostname`, as the shell reported it at its start. */
  get host(): string {
    return this.runner.transport.host;
  }

  /** @internal Whether it is an entered shell that has ended. */
  get isLost(): boolean {
    return !this.launcher.isOpen;
  }

  /** The pid of the current shell process, or with `via` of the carrier, and NaN for a stream. An entered shell has that of the outer one. */
  get pid(): number {
    return this.runner.pid;
  }

  /** The folder as of the end of the last command. */
  get cwd(): string {
    return this.runner.cwd;
  }

  get size(): Size {
    return this.runner.size;
  }

  get screen(): Screen {
    return this.runner.screen;
  }

  /** The screen as it is, then every frame of synchronised output, and a sample every 16 ms of any other output. */
  get frames$(): Observable<Screen> {
    return this.runner$.pipe(
      switchMap(({ display }) => display.frames$),
      distinctUntilChanged(),
    );
  }

  /** Waits for a settled screen, and writes it as SVG or PNG, by the path's ending. */
  screenshot(path: string, options?: ScreenshotOptions): Promise<void> {
    return takeScreenshot(this, path, options);
  }

  /** Queues a command, or starts a background job. If it is refused, awaiting it or waiting for it throws. */
  run(text: string, options?: RunOptions): Command {
    const execution = this.prepare('run', text, options);
    try {
      this.enqueue(execution);
    } catch (error) {
      queueMicrotask(() => execution.fail(error));
    }
    return new Command(execution, this.actionsOn(execution));
  }

  /** Like `run`, for a command that may never be awaited. So one that is refused throws here. */
  start(text: string, options?: RunOptions): StartedCommand {
    const execution = this.prepare('start', text, options);
    this.enqueue(execution);
    return new StartedCommand(execution, this.actionsOn(execution));
  }

  /** The bytes of a file on the shell's host. It waits its turn as a command does, and shows nowhere. */
  readFile(path: string): Promise<Buffer> {
    return readFile(this, path);
  }

  /** Replaces a file on the shell's host, once all of `data` has arrived there and been checked. */
  async writeFile(path: string, data: CommandInput): Promise<void> {
    await writeFile(this, path, data);
  }

  /** @internal Queues a POSIX script of ours, which leaves no trace on the screen or in the shell. */
  runScript(script: string, options?: ScriptOptions): Promise<ScriptResult> {
    return runScript(() => this.runner, script, options);
  }

  /**
   * Starts a job that has no terminal, and outlives this shell, its connection and this process. It has the state that a
   * background job would. Its output and exit code are kept in private files on the shell's host.
   */
  detach(text: string, options?: DetachOptions): Promise<DetachedJob> {
    return this.detached.start(text, options);
  }

  /** The detached jobs of this user on the shell's host, whichever shell has started them. */
  detachedJobs(options?: never): Promise<ListedJob[]> {
    checkOptions('detachedJobs', options, []);
    return this.detached.list();
  }

  /** Follows a detached job from its start. */
  reattach(id: number, options?: never): Promise<DetachedJob> {
    checkOptions('reattach', options, []);
    return this.detached.reattach(id);
  }

  /** @internal Starts a new shell if the last has ended, so that `cwd` is true. Rejects as the next command would. */
  ready(): Promise<void> {
    return this.runner.ready();
  }

  /** Resizes the terminals of the background jobs too. */
  resize(cols: number, rows: number): void {
    const size = checkedSize({ cols, rows });
    for (const runner of [this.runner, ...this.jobs]) runner.display.resize(size);
  }

  /** Ends the shell, its jobs and all that runs on their terminals. A running command gets its result, and queued ones reject. */
  close(): Promise<void> {
    this.closed ??= (async () => {
      this.detached.close();
      const enteredClosed = this.launcher.borrowedDisplay && this.entered?.close();
      await Promise.all([this.runner, ...this.jobs].map((runner) => runner.close(enteredClosed)));
      this.runner$.complete();
      for (const runner of this.jobRecordings.keys()) this.endRecording(runner);
      this.recording?.close();
      for (const failed of this.jobRecordings.values()) failed.close();
    })();
    return this.closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private get runner(): Runner {
    return this.runner$.value;
  }

  private screenView(): ScreenView {
    const current = (): ScreenView => this.runner.display.screen;
    return {
      screens$: this.frames$,
      sinceInput: current().sinceInput,
      look: (options) => current().look(options),
      catchUp: () => current().catchUp(),
      barrier: () => current().barrier(),
      send: (keys, onSent) => this.runner.display.whenSafe(keys.length, () => current().send(keys, onSent)),
    };
  }

  private async connect(): Promise<Shell> {
    const { record } = this.options;
    try {
      if (record !== undefined) this.recording = new Recording(record, this.runner.display, stepsOf(this).secrets);
      await this.runner.connect();
      this.recording?.start();
    } catch (error) {
      await this.close();
      throw error;
    }
    return this;
  }

  private actionsOn(execution: Execution): ShellActions {
    let moving: Promise<boolean> | undefined;
    return {
      enter: () => this.enter(execution),
      keepsShell: () => !this.closed && this.runnersOfJobs.get(execution)?.hasJobsLeft === true,
      toBackground: () => {
        moving ??= this.toBackground(execution).finally(() => {
          moving = undefined;
        });
        return moving;
      },
    };
  }

  private async enter(execution: Execution): Promise<Shell> {
    await execution.leftQueue();
    const { foreground, result } = execution;
    if (!foreground) throw execution.failure?.error ?? whyNotEntered('ended');
    const entered = await foreground.enter({ result, interrupt: () => execution.interrupt('interrupt') });
    this.entered = new Shell(enteredLauncher(entered, foreground.display), optionsForEntered(this.options));
    return this.entered.connect();
  }

  /** The new shell is started first, so that nothing changes if it cannot be. */
  private async toBackground(execution: Execution): Promise<boolean> {
    this.checkSecondPty('the command stays in the foreground. Interrupt it, and run it again with &');
    await execution.leftQueue();
    if (!execution.foreground || this.runnersOfJobs.has(execution)) return execution.foreground !== undefined;
    const [old, next] = [this.runner, this.newRunner(false)];
    const earlier: ShellEvent[] = [];
    const noting = next.display.events$.subscribe((event) => earlier.push(event));
    this.jobs.add(next);
    try {
      await next.connect();
      if (next.isInAnotherPlace) throw whyNotMoved();
      if (execution.foreground && !this.closed) this.recordJob(old);
    } catch (error) {
      await this.free(next);
      throw error;
    } finally {
      noting.unsubscribe();
    }
    if (!execution.foreground || this.closed) {
      await this.free(next);
      return false;
    }
    this.jobs.delete(next);
    this.runnersOfJobs.set(execution, old);
    this.keepJob(execution, old);
    this.recording?.follow(next.display, earlier);
    this.runner$.next(next);
    old.handOverTo(next);
    return true;
  }

  private prepare(call: string, text: string, options: RunOptions | undefined): Execution {
    const place = (): Runner => this.runnersOfJobs.get(execution) ?? this.runner;
    const execution = new Execution(text, runSettings(call, options, this.options), place, this.options.widths);
    return execution;
  }

  private enqueue(execution: Execution): void {
    const { background, tty } = execution.options;
    if (tty === false && this.runner.transport.dialect.cannotPipe) {
      const remedy = 'Redirect in the command itself, or open another shell.';
      throw new ShellError(
        'BAD_COMMAND',
        `${this.name} cannot run a command without its terminal, so it was not run. ${remedy}`,
      );
    }
    if (!background) {
      this.runner.enqueue(execution);
      return;
    }
    this.checkSecondPty('the background job was not run. End the command with &');
    this.runner.checkUsable();
    const job = this.newRunner(true);
    this.runnersOfJobs.set(execution, job);
    // This much is known before the job's shell has started, and so in time for the first look at the job.
    execution.notCarried = notCarriedIn(job.inheritance?.exports ?? '');
    try {
      this.recordJob(job);
      job.enqueue(execution);
    } catch (error) {
      void this.free(job);
      throw error;
    }
    this.keepJob(execution, job);
  }

  private checkSecondPty(consequence: string): void {
    if (!this.launcher.borrowedDisplay) return;
    throw new ShellError(
      'BAD_COMMAND',
      `An entered shell has only one terminal, so ${consequence}, or open a shell with via.`,
    );
  }

  /** A second connection to the same place, if one is to be had, so that a busy shell does not hold up its detached jobs. */
  private async asideIfBusy(): Promise<Runner | undefined> {
    if (!this.runner.isBusy || this.launcher.borrowedDisplay) return undefined;
    this.aside ??= (async () => {
      const runner = this.newRunner(false);
      this.jobs.add(runner);
      if ((await runner.connect().catch(() => {})) && !runner.isInAnotherPlace) return runner;
      await this.free(runner);
      return undefined;
    })();
    return this.aside;
  }

  private newRunner(isJob: boolean): Runner {
    const inherited = this.runner.inheritance;
    return new Runner(this.launcher, { ...this.options, ...this.size }, { inherited, isJob });
  }

  /** A runner whose shell outlives the job has `&` jobs, and stays until `close()`. */
  private keepJob(execution: Execution, runner: Runner): void {
    this.jobs.add(runner);
    execution.settled$.subscribe(() => runner.hasJobsLeft || this.free(runner));
  }

  private async free(runner: Runner): Promise<void> {
    await runner.close();
    this.jobs.delete(runner);
    this.endRecording(runner);
  }

  private recordJob(runner: Runner): void {
    const { record } = this.options;
    if (record !== undefined)
      this.jobRecordings.set(
        runner,
        new Recording(claimBeside(record, 'job'), runner.display, stepsOf(this).secrets).start(),
      );
  }

  /** One that could not be written stays, so that `close()` throws for it. */
  private endRecording(runner: Runner): void {
    attempt(() => {
      this.jobRecordings.get(runner)?.close();
      this.jobRecordings.delete(runner);
    });
  }
}
