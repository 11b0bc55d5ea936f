import { groupOf } from '../ffi/libc.js';
import { linkIfAllowed, readIfAllowed } from '../process/proc-files.js';
import { sessionMembers } from '../process/process-table.js';

/** A shell with flags and no script runs jobs of its own. */
const INTERACTIVE_SHELL = /^(?:[^\0]*\/)?-?(?:ba|da|z|k|a|fi|pw)?sh\0(?:-[^\0]*\0)*$/;

/** Stands in for `tcgetpgrp` where the kernel answers only those who are on the terminal, as gVisor does. */
export class GuessedForeground {
  private background = new Set<number>();

  constructor(
    private readonly leader: number,
    private readonly ttyPath: string,
  ) {}

  /** The leader's newest job that is not stopped, or else the leader. Nothing until that has taken the terminal. */
  get group(): number | undefined {
    if (!this.hasTerminal()) return undefined;
    const members = sessionMembers(this.leader).filter((pid) => !this.background.has(groupOf(pid)));
    let group = this.leader;
    for (let job = newestJobOf(group, members); job !== undefined; job = newestJobOf(group, members)) {
      group = job;
      if (!INTERACTIVE_SHELL.test(readIfAllowed(`/proc/${job}/cmdline`) ?? '')) break;
    }
    return group;
  }

  /** For when the leader is known to be at its prompt: whatever else runs by then is in the background. */
  noteBackground(): void {
    this.background = new Set(sessionMembers(this.leader).map(groupOf));
    this.background.delete(this.leader);
  }

  /** The `sh` that starts the program has the terminal's path as an argument, and opens it as its input. */
  private hasTerminal(): boolean {
    if (linkIfAllowed(`/proc/${this.leader}/fd/0`) === this.ttyPath) return true;
    return !readIfAllowed(`/proc/${this.leader}/cmdline`)?.includes(`\0${this.ttyPath}\0`);
  }
}

function newestJobOf(shell: number, members: readonly number[]): number | undefined {
  const jobs = members.flatMap((pid) => {
    const stat = readIfAllowed(`/proc/${pid}/stat`) ?? '';
    const [state, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return Number(parent) === shell && Number(group) !== shell && state !== 'T' ? [Number(group)] : [];
  });
  return jobs.length > 0 ? Math.max(...jobs) : undefined;
}
