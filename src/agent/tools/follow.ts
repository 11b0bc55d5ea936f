import { interval } from 'rxjs';
import type { WaitOptions } from '../../../operators/shell/wait-reason.js';
import { abbreviate } from '../workspace/abbreviate.js';
import { lastLineOf, type Run, stop } from '../workspace/named-shell.js';
import type { Workspace } from '../workspace/workspace.js';
import { type StatusReply, statusOf } from './status.js';
import { toPattern } from './to-pattern.js';
import { CALLER_GONE, type Call, hasGone, type ToolCall } from './tool.js';
import { untilAborted } from './until-aborted.js';

const PROGRESS_MS = 1000;
/** A job gives an earlier run, such as a `cd`, this long to end. */
const JOB_PATIENCE_MS = 1000;

export interface Waiting extends Pick<WaitOptions, 'until' | 'echo'> {
  readonly timeoutMs: number;
  readonly pattern?: string;
  /** It awaits nothing but a job's early failure, so the end of its time is no time-out. */
  readonly isGlance?: boolean;
}

/** When a cancelled call stops its command. `unlessGone` spares that of a caller who has gone or has timed out. */
type Stopping = 'always' | 'unlessGone' | 'never';

/** Waits on behalf of a call. One that is cancelled takes none of the text, so the next wait has it all. */
export async function follow(
  workspace: Workspace,
  run: Run,
  waiting: Waiting,
  call: Call,
  stopping: Stopping,
): Promise<StatusReply> {
  const { signal, maxWaitMs = Infinity } = call;
  const { timeoutMs, pattern, until, echo, isGlance } = waiting;
  const progress = interval(PROGRESS_MS).subscribe(() =>
    call.onProgress?.(abbreviate(lastLineOf(run, workspace.secrets))),
  );
  // The command is stopped at once, so that a call which follows the cancellation finds the command stopping.
  const cancel = (): void => {
    if (signal.reason === CALLER_GONE) return;
    if (stopping === 'always' || (stopping === 'unlessGone' && !hasGone(signal.reason))) void stop(run);
  };
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  try {
    const waited = await run.command.wait({
      timeoutMs: Math.min(timeoutMs, maxWaitMs),
      pattern: pattern === undefined ? undefined : toPattern(pattern),
      until,
      echo,
      signal,
    });
    const reason = isGlance && waited.reason === 'timeout' ? 'running' : waited.reason;
    return await statusOf(workspace, run, { ...waited, reason }, call);
  } finally {
    progress.unsubscribe();
    signal.removeEventListener('abort', cancel);
  }
}

/** Starts a command once the shell's earlier starts are answered, and follows it. If cancelled before, it never runs. */
export function startAndFollow(
  workspace: Workspace,
  { name, text, order, notify }: Pick<Run, 'name' | 'order' | 'notify'> & { readonly text: string },
  waiting: Waiting,
  call: ToolCall,
): Promise<StatusReply> {
  const { opener, signal } = call;
  const deadline = performance.now() + (call.maxWaitMs ?? Infinity);
  const progress = interval(PROGRESS_MS).subscribe(() => call.onProgress?.('Queued behind an earlier run.'));
  const task = async (letNextGo: () => void): Promise<StatusReply> => {
    progress.unsubscribe();
    signal.throwIfAborted();
    // Approval is asked only now, so that the host is told the cwd that the earlier ones have left.
    await call.permit(() => workspace.whereaboutsOf(name, opener));
    const run = await workspace.start(name, text, order, opener, signal);
    run.onBackground = letNextGo;
    run.notify = notify;
    const maxWaitMs = Math.max(0, deadline - performance.now());
    return follow(workspace, run, waiting, { ...call, maxWaitMs }, call.isDirect ? 'always' : 'unlessGone');
  };
  return untilAborted(workspace.starts.take(name, task, order.background ? JOB_PATIENCE_MS : undefined), signal);
}
