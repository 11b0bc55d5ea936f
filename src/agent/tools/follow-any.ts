import { filter, firstValueFrom, fromEvent, map, merge, startWith, takeUntil, timer } from 'rxjs';
import { PtyrxError } from '../../../drivers/errors.js';
import type { Job } from '../workspace/job.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Waiting } from './follow.js';
import { heardBy } from './news.js';
import { type StatusReply, statusOf } from './status.js';
import { toPattern } from './to-pattern.js';
import type { Call } from './tool.js';

/** How often the unread text of the jobs is searched for the pattern. */
const SEARCH_MS = 200;
const SEARCHES_PER_PROGRESS = 5;

/** Waits for the first job that ends, asks or matches, and answers as a wait for it. After a time-out, that is the latest. */
export async function followAny(
  workspace: Workspace,
  { shell, timeoutMs, pattern, until }: Waiting & { readonly shell?: string },
  call: Call,
): Promise<StatusReply> {
  const { signal, maxWaitMs = Infinity } = call;
  workspace.adopt(shell ?? 'main', call.opener.client);
  const jobs = (): Job[] => heardBy(workspace, call).filter(({ run }) => shell === undefined || run.name === shell);
  const expression = pattern === undefined ? undefined : toPattern(pattern);
  const questionOf = ({ question }: Job): Job['question'] =>
    question && (until?.includes(question.reason) ?? true) ? question : undefined;
  const isDue = (job: Job): boolean =>
    Boolean(job.ending ?? questionOf(job)) ||
    (expression ? job.run.command.hasUnread(expression) : job.lines.length > 0);
  const latest = jobs().findLast((job) => !job.run.command.isDone || isDue(job));
  if (!latest) throw new PtyrxError('No job is running, or has news, so there is nothing to wait for.');
  signal.throwIfAborted();
  const ticks$ = timer(SEARCH_MS, SEARCH_MS).pipe(
    map((tick) => (tick + 1) % SEARCHES_PER_PROGRESS === 0 && call.onProgress?.('Waiting for any job.')),
  );
  const due = await firstValueFrom(
    merge(workspace.jobs.events$, ticks$).pipe(
      startWith(undefined),
      map(() => jobs().find(isDue)),
      filter(Boolean),
      takeUntil(merge(timer(Math.min(timeoutMs, maxWaitMs, 2 ** 31 - 1)), fromEvent(signal, 'abort'))),
    ),
    { defaultValue: undefined },
  );
  const { run } = due ?? latest;
  const question = due && questionOf(due);
  const waited = await run.command.wait({ timeoutMs: 0, until: ['completed'], signal });
  if (!due || waited.reason === 'completed') return statusOf(workspace, run, waited, call);
  return statusOf(
    workspace,
    run,
    { ...waited, reason: question?.reason ?? 'pattern', certain: question?.certain },
    call,
  );
}
