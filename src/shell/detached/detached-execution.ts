import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../../drivers/errors.js';
import { ShellError } from '../../errors.js';
import { deferred } from '../deferred.js';
import { Execution, type Place } from '../execution.js';
import { Meanwhile } from '../meanwhile.js';
import type { ShellSettings } from '../options.js';
import type { CommandResult } from '../result.js';
import type { JobStatus, JobStore } from './job-store.js';

/** The pause between two looks doubles while the job is silent. */
const SHORTEST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 500;
const LOSSES = {
  killed: 'ptyrx: the job was killed, and has left no exit code.',
  restarted: "ptyrx: the job's host has restarted, so the job has left no exit code.",
};

/** Follows a detached job by reading its files, again and again until it has ended. */
export class DetachedExecution extends Execution {
  /** Resolves when all the output that there was has been read once. */
  readonly caughtUp = deferred<void>();
  private readonly facts: { durationMs?: number; lost?: CommandResult['lost'] } = {};
  private readonly ending = deferred<CommandResult>();
  private stopping: Promise<void> | undefined;
  private skippedBytes = 0;

  constructor(
    readonly id: number,
    commandLine: string,
    readonly store: JobStore,
    cwd: () => string,
    { maxOutputBytes, widths }: ShellSettings,
  ) {
    super(commandLine, { maxOutputBytes }, () => nowhere(cwd()), widths);
  }

  override get result(): Promise<CommandResult> {
    return this.ending.promise;
  }

  override write(): boolean {
    return false;
  }

  override interrupt(): void {
    if (!this.isSettled) this.stopping ??= this.store.stop(this.id).catch((error) => this.giveUp(messageOf(error)));
  }

  /** Never rejects. The first look comes after a pause, so that the caller can add its listeners. */
  async follow(): Promise<void> {
    super.result.then(
      (result) =>
        this.ending.resolve(
          Object.assign(result, this.facts, { omittedBytes: result.omittedBytes + this.skippedBytes }),
        ),
      this.ending.reject,
    );
    await this.readToEnd().catch((error) => this.giveUp(messageOf(error)));
    this.caughtUp.resolve();
  }

  giveUp(cause: string): void {
    const remedy = `Unless it has ended, it goes on: use reattach(${this.id}) in a shell on its host.`;
    this.fail(new ShellError('CLOSED', `The detached job can no longer be followed. ${cause}\n${remedy}`));
  }

  private async readToEnd(): Promise<void> {
    let offset = 0;
    for (let pauseMs = SHORTEST_PAUSE_MS; ; ) {
      await delay(pauseMs, undefined, { ref: false });
      if (this.isSettled) return;
      const { bytes, ...found } = await this.store.read(this.id, offset);
      if (this.isSettled) return;
      if (found.offset > offset) this.print(`\n[${found.offset - offset} bytes omitted]\n`);
      this.skippedBytes += found.offset - offset;
      offset = found.offset + bytes.length;
      if (bytes.length > 0) this.print(bytes);
      else if (found.standing !== 'running') return this.conclude(found);
      else this.caughtUp.resolve();
      pauseMs = bytes.length > 0 ? SHORTEST_PAUSE_MS : Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    }
  }

  private async conclude({ standing, exitCode, durationMs, stoppedBy }: JobStatus): Promise<void> {
    // The result comes when its children have gone too.
    await this.stopping;
    if (this.isSettled) return;
    this.facts.durationMs = durationMs;
    if (stoppedBy) this.stoppedBy = stoppedBy;
    else if (standing === 'killed' || standing === 'restarted') {
      this.facts.lost = standing;
      this.print(`${/[^\n]$/.test(this.text.toString().slice(-1)) ? '\n' : ''}${LOSSES[standing]}\n`);
    }
    this.finish({ ran: true, exitCode, shellExited: false });
  }

  private print(output: string | Buffer): void {
    this.fold({ type: 'output', bytes: Buffer.from(output) });
  }
}

function nowhere(cwd: string): Place {
  return {
    cwd,
    meanwhile: new Meanwhile(),
    catchUp(): void {},
    get screen(): never {
      throw noTerminal();
    },
  };
}

export function noTerminal(): ShellError {
  return new ShellError('BAD_COMMAND', 'A detached job has no terminal. Read its text, wait for it, or interrupt it.');
}
