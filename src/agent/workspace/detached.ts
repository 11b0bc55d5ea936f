import { setTimeout as delay } from 'node:timers/promises';
import { messageOf, PtyrxError } from '../../../drivers/errors.js';
import { runBeside } from '../../../drivers/shell/local/local-script.js';
import { ownHost } from '../../../drivers/shell/local/own-host.js';
import type { DetachedJob, ListedJob } from '../../shell/detached/detached-jobs.js';
import { JobStore } from '../../shell/detached/job-store.js';
import type { ShellOptions } from '../../shell/options.js';
import { hasEnded, type NamedShell, type Order } from './named-shell.js';

const FIRST_ID = 1_000_000_000;
/** A listing does not wait longer than this for a far host. */
const LISTING_MS = 3000;

export function isDetachedId(id: unknown): id is number {
  return typeof id === 'number' && id >= FIRST_ID;
}

export function checkDetachable({ stdin, stderr, tty }: Order): void {
  if (stderr) throw new PtyrxError('A detached job has one output, so it was not run. Use 2>FILE in place of stderr.');
  if (stdin === undefined && !tty) return;
  throw new PtyrxError('A detached job has neither input nor a terminal, so it was not run. Leave out stdin and tty.');
}

/** A busy shell that was entered has no way to answer. */
function canAnswer(named: NamedShell): boolean {
  return !hasEnded(named) && !(named.outer && named.foreground?.command.isDone === false);
}

/** Looks on the host of each open shell, and then where the named shell, or else `main`, would open. */
export async function findDetached(
  id: number,
  name: string | undefined,
  shells: readonly NamedShell[],
  open: (name: string) => Promise<NamedShell>,
): Promise<{ named: NamedShell; job: DetachedJob }> {
  const causes = new Set<string>();
  for (const one of new Set([...shells.filter(canAnswer).map((named) => named.name), name ?? 'main', 'main'])) {
    try {
      const named = await open(one);
      if (canAnswer(named)) return { named, job: await named.shell.reattach(id) };
    } catch (error) {
      causes.add(messageOf(error));
    }
  }
  throw new PtyrxError(
    `${[...causes].join('\n')}\nIf it runs elsewhere, open or enter a shell there, and let that be idle.`,
  );
}

/** Those that run come first, and then the newest. */
export async function listDetached(
  shells: readonly NamedShell[],
  { via, env = {} }: ShellOptions,
): Promise<(ListedJob & { host: string })[]> {
  const listings = shells.filter(canAnswer).map(({ shell }) => ({ host: shell.host, jobs: shell.detachedJobs() }));
  if (!via && shells.length === 0) listings.push({ host: ownHost(), jobs: new JobStore(runBeside(env)).list() });
  const tooLate = delay(LISTING_MS, [], { ref: false });
  const found = await Promise.all(
    listings.map(async ({ host, jobs }) =>
      (await Promise.race([jobs.catch(() => []), tooLate])).map((job) => ({ ...job, host })),
    ),
  );
  const rank = ({ exitCode }: ListedJob): number => (exitCode === undefined ? 0 : 1);
  return [...new Map(found.flat().map((job) => [job.id, job])).values()].sort(
    (a, b) => rank(a) - rank(b) || b.id - a.id,
  );
}
