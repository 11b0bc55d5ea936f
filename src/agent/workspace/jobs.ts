import { asapScheduler, type Observable, observeOn, Subject } from 'rxjs';
import { Job, type JobEvent } from './job.js';
import type { Run } from './named-shell.js';

/** The background jobs of a workspace. */
export class Jobs {
  private readonly jobs = new Map<number, Job>();
  private readonly events = new Subject<JobEvent>();
  /** It emits outside any look, so that a listener may call a tool at once. */
  readonly events$: Observable<JobEvent> = this.events.pipe(observeOn(asapScheduler));

  get watched(): Job[] {
    return [...this.jobs.values()];
  }

  get all(): Run[] {
    return this.watched.map(({ run }) => run);
  }

  get running(): Run[] {
    return this.all.filter(({ command }) => !command.isDone);
  }

  add(run: Run): void {
    this.jobs.set(run.id, new Job(run, (event) => this.events.next(event)));
    // A later call can then follow a detached job anew.
    if (run.order.detach) run.command.result.catch(() => this.forget(run.id));
  }

  /** A reply has given this command's text so far, and the reason for which its wait has ended. */
  noteRead(id: number, reason: string): void {
    const job = this.jobs.get(id);
    job?.look(reason === 'input' || reason === 'password' ? 'question' : 'text');
    if (job && reason === 'completed') job.ending = undefined;
  }

  /** The ends that the closing causes are no news. */
  close(): void {
    this.events.complete();
  }

  forget(id: number): void {
    this.jobs.delete(id);
  }
}
