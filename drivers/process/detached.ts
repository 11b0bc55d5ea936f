// Which processes of a terminal the user has detached. far-jobs.sh has the same rule in sh.
import { linkIfAllowed, numbersIn, readIfAllowed } from './proc-files.js';
import { descendants, heeds } from './process-table.js';

/** Those of `pids` that ignore SIGHUP and have let go of the terminal, with their descendants. */
export function detachedAmong(pids: readonly number[], ttyPath: string): number[] {
  return pids
    .filter((pid) => (heeds(pid, 'SIGHUP') === 'ignores' || isUnderNohup(pid)) && !holds(pid, ttyPath))
    .flatMap((pid) => descendants(pid) ?? [pid]);
}

/** Node heeds SIGHUP again as it starts, but keeps the input that nohup has opened for writing only. */
function isUnderNohup(pid: number): boolean {
  return /^flags:\s*\d*1$/m.test(readIfAllowed(`/proc/${pid}/fdinfo/0`) ?? '');
}

function holds(pid: number, ttyPath: string): boolean {
  const names = [ttyPath, `${ttyPath} (deleted)`, '/dev/tty'];
  return numbersIn(`/proc/${pid}/fd`).some((fd) => names.includes(linkIfAllowed(`/proc/${pid}/fd/${fd}`) ?? ''));
}
