// A relay, such as apt, `script` or sudo, runs a program on a pty of its own and passes input on. It always listens, so
// only the terminal behind it can say whether anyone is asking.
import { linkIfAllowed, numbersIn, readIfAllowed } from './proc-files.js';
import { descendants, terminalOf } from './process-table.js';

export interface InnerTerminal {
  readonly path: string;
  /** Its foreground job. */
  readonly pids: readonly number[];
}

/** The terminals whose masters these processes hold. */
export function terminalsBehind(pids: readonly number[]): InnerTerminal[] {
  const indexes = new Set(pids.flatMap(mastersOf));
  if (indexes.size === 0) return [];
  const family = [...new Set(pids.flatMap((pid) => descendants(pid) ?? []))].map((pid) => ({
    pid,
    ...terminalOf(pid),
  }));
  return [...indexes].map((index) => ({
    path: `/dev/pts/${index}`,
    pids: family.filter(({ ptyIndex, isForeground }) => ptyIndex === index && isForeground).map(({ pid }) => pid),
  }));
}

function mastersOf(pid: number): number[] {
  return numbersIn(`/proc/${pid}/fd`)
    .filter((fd) => linkIfAllowed(`/proc/${pid}/fd/${fd}`)?.endsWith('/ptmx'))
    .flatMap((fd) => /^tty-index:\s*(\d+)/m.exec(readIfAllowed(`/proc/${pid}/fdinfo/${fd}`) ?? '')?.[1] ?? [])
    .map(Number);
}
