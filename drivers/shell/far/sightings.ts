// Reads the reports of far-watcher.sh. What they mean is decided by the same code as for a local process.
import type { CallTable } from '../../process/system-calls.js';
import type { ThreadView } from '../../process/thread-view.js';
import { strongestOf, waitOfThread } from '../../process/tty-readers.js';
import type { Activity } from '../probe.js';

interface Waiter {
  /** On the terminal behind a relay, and not on the shell's. */
  readonly isBehind: boolean;
  /** How its terminal reads: `lines`, `hidden` lines or `keys`. Empty if that is not known. */
  readonly modes: string;
  readonly view: ThreadView;
}

/** `description` has a record for each thread, each after a bar. It starts with a plus if a second terminal is in use. */
export function activityOf(description: string, calls: CallTable): Activity {
  const waiters = description.split('|').slice(1).map(parseWaiter);
  const activityAt = (isBehind: boolean): Activity => {
    const there = waiters.filter((waiter) => waiter.isBehind === isBehind);
    const wait = strongestOf(there.map(({ view }) => waitOfThread(view, calls)));
    return { ...wait, hidesInput: wait.interest !== 'none' && there[0].modes === 'hidden' };
  };
  const own = activityAt(false);
  // A relay passes each key on as it comes. One that reads lines is asking for itself.
  const isRelay = own.interest !== 'none' && description.startsWith('+') && waiters.some(isOnOwnKeys);
  return isRelay ? activityAt(true) : own;
}

function isOnOwnKeys({ isBehind, modes }: Waiter): boolean {
  return !isBehind && modes === 'keys';
}

function parseWaiter(record: string): Waiter {
  const [task, where, modes, state, place, call, terminals = '', targets = '', memory = ''] = record.split(',');
  const [pid, , thread] = task.split('/');
  const words = (list: string): string[][] => (list.match(/\S+/g) ?? []).map((word) => word.split('='));
  return {
    isBehind: where === 'behind',
    modes,
    view: {
      isMain: pid === thread,
      call: call || undefined,
      state: () => state,
      place: () => place,
      readsKeys: modes === 'keys',
      isTty: (fd) => words(terminals).some(([one]) => Number(one) === fd),
      epollTargets: () =>
        words(targets).map(([fd, events]) => ({ fd: Number(fd), events: Number.parseInt(events, 16) })),
      memory: (address) => Buffer.from(words(memory).find(([at]) => Number(at) === address)?.[1] ?? '', 'hex'),
    },
  };
}
