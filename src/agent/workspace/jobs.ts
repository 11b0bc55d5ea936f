import { PtyrxError } from '../../../drivers/errors.js';
import type { StopReason } from '../../shell/result.js';
import type { Run } from './named-shell.js';

const MAX_RUNNING_JOBS = 32;

export interface EndedJob {
  readonly id: number;
  /** Null if it could not be run. */
  readonly exitCode: number | null;
  readonly stoppedBy?: StopReason;
}

/** The background jobs of a workspace, and which of their ends have not been reported yet. */
export class Jobs {
  private readonly runs = new Map<number, Run>();
  private readonly unreported = new Map<number, EndedJob>();

  get all(): Run[] {
    return [...this.runs.values()];
  }

  get running(): Run[] {
    return this.all.filter(({ command }) => !command.isDone);
  }

  get ended(): EndedJob[] {
    return [...this.unreported.values()];
  }

  checkRoom(): void {
    const ids = this.running.map(({ id }) => id);
    if (ids.length < MAX_RUNNING_JOBS) return;
    throw new PtyrxError(`At most ${MAX_RUNNING_JOBS} jobs can run. Interrupt one of the ids ${ids.join(', ')}.`);
  }

  add(run: Run): void {
    const { id, command } = run;
    this.runs.set(id, run);
    command.result.then(
      ({ exitCode, stoppedBy }) => this.unreported.set(id, { id, exitCode, ...(stoppedBy && { stoppedBy }) }),
      // A detached job has not ended just because it can no longer be followed.
      () => (run.order.detach ? this.forget(id) : this.unreported.set(id, { id, exitCode: null })),
    );
  }

  noteReported(id: number): void {
    this.unreported.delete(id);
  }

  forget(id: number): void {
    this.runs.delete(id);
  }
}
