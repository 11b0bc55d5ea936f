import { posix } from 'node:path';
import { detachedScript } from '../../../drivers/shell/detached-script.js';
import { notCarriedIn } from '../../../drivers/shell/dialects/dialect.js';
import type { RunOnHost } from '../../../drivers/shell/local/local-script.js';
import { checkOptions } from '../../../operators/options.js';
import { ShellError } from '../../errors.js';
import { checkSetup } from '../check-setup.js';
// biome-ignore lint/suspicious/noImportCycles: command.ts imports only the type of Shell
import { StartedCommand } from '../command.js';
import { checkCommandText, type RunOptions, type ShellSettings } from '../options.js';
import type { Runner } from '../runner.js';
import { DetachedExecution, noTerminal } from './detached-execution.js';
import { checkVersion, JobStore } from './job-store.js';

export type DetachOptions = Pick<RunOptions, 'cwd' | 'env'>;

export interface ListedJob {
  readonly id: number;
  readonly commandLine: string;
  /** Undefined while it runs. */
  readonly exitCode: number | undefined;
}

/** A command without a terminal, which outlives its shell. It takes no input, and has no screen. */
export class DetachedJob extends StartedCommand {
  /** Any later shell on its host can `reattach` this. */
  readonly id: number;
  /** @internal */
  readonly caughtUp: Promise<void>;
  /** @internal */
  readonly stopAfter: (ms: number) => Promise<void>;

  /** @internal */
  constructor(execution: DetachedExecution) {
    super(execution, { enter: () => Promise.reject(noTerminal()), toBackground: async () => !execution.isSettled });
    this.id = execution.id;
    this.stopAfter = (ms) => execution.store.limit(this.id, ms);
    this.caughtUp = execution.caughtUp.promise;
  }
}

/** The detached jobs of a shell's host, and those of them that this shell follows. */
export class DetachedJobs {
  private readonly store: JobStore;
  private readonly followed = new Set<DetachedExecution>();
  private isClosed = false;

  constructor(
    private readonly runner: () => Runner,
    private readonly options: ShellSettings,
    run: RunOnHost,
    /** The shell's own file, where that is known. */
    private readonly program = options.shell,
  ) {
    this.store = new JobStore(async (...request) => {
      runner().checkUsable();
      return run(...request);
    });
  }

  async start(text: string, given: DetachOptions | undefined): Promise<DetachedJob> {
    const { cwd, env = {} } = checkOptions('detach', given, ['cwd', 'env']);
    checkCommandText(text);
    checkSetup({ cwd, env });
    const runner = this.runner();
    if (!posix.isAbsolute(cwd ?? '')) await runner.ready();
    const { dialect } = runner.transport;
    const state = runner.transport.exports();
    const folder = posix.resolve(runner.cwd, cwd ?? '.');
    const readsRc = this.options.rc || this.options.login;
    const { args, script } = detachedScript(dialect, { text, state, folder, env, readsRc });
    const id = await this.store.start(text, [folder, this.program ?? dialect.name, ...args], script);
    return this.follow(id, text, notCarriedIn(state));
  }

  async list(): Promise<ListedJob[]> {
    return (await this.store.list()).map(({ id, commandLine, exitCode }) => ({ id, commandLine, exitCode }));
  }

  async reattach(id: number): Promise<DetachedJob> {
    if (!Number.isSafeInteger(id)) throw new TypeError(`A job's id is a whole number, but got ${JSON.stringify(id)}.`);
    const job = (await this.store.list()).find((one) => one.id === id);
    if (!job) {
      const remedy = "It may be another host's or user's, or have been removed after its end.";
      throw new ShellError('NO_JOB', `There is no detached job ${id} on ${this.runner().transport.host}. ${remedy}`);
    }
    checkVersion(job);
    return this.follow(id, job.commandLine, []);
  }

  /** The jobs go on. */
  close(): void {
    this.isClosed = true;
    for (const execution of this.followed) execution.giveUp('Its shell was closed.');
  }

  private follow(id: number, text: string, notCarried: string[]): DetachedJob {
    const execution = new DetachedExecution(id, text, this.store, () => this.runner().cwd, this.options);
    execution.notCarried = notCarried;
    const job = new DetachedJob(execution);
    this.followed.add(execution);
    void execution.follow().then(() => this.followed.delete(execution));
    if (this.isClosed) this.close();
    return job;
  }
}
