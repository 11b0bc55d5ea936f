import { sendSignal } from '../../process/end-processes.js';
import { childrenOf, hasDiedOf, heeds, isForkOf, stateOf } from '../../process/process-table.js';

/**
 * A subshell goes on with its commands if its program catches SIGINT, and it has none of the shell's traps. So it is
 * held still while the program cleans up, and then ended. The shell is held too, or it would take the job for stopped.
 */
export class HeldSubshells {
  private held: number[];

  /** Make it just before the processes of the foreground `job` get their SIGINT. */
  constructor(
    private readonly shell: number,
    job: readonly number[],
  ) {
    const forks = job.filter((pid) => isForkOf(pid, shell));
    // Those that ptyrx has started end themselves at this signal.
    for (const pid of forks) sendSignal(pid, 'SIGURG');
    this.held = forks.filter((pid) => heeds(pid, 'SIGURG') !== 'catches' && childrenOf(pid).length > 0);
    if (this.held.length > 0) for (const pid of [shell, ...this.held]) sendSignal(pid, 'SIGSTOP');
  }

  /** Does nothing while a program may be cleaning up, unless it `isOverdue`. */
  release(isOverdue: boolean): void {
    const { held, shell } = this;
    const programsOf = (pid: number): number[] => childrenOf(pid).filter((child) => !held.includes(child));
    const isBusy = (pid: number): boolean => stateOf(pid) !== 'Z' && heeds(pid, 'SIGINT') !== 'ignores';
    if (held.length === 0 || (!isOverdue && held.flatMap(programsOf).some(isBusy))) return;
    // Where SIGINT has killed the programs, the subshells end by themselves, or run their own traps for it.
    // On a busy machine a subshell can reap its program before it stops, and then nothing says how that ended.
    const programs = held.flatMap(programsOf);
    const isCaught = programs.length === 0 || !programs.every((pid) => hasDiedOf(pid, 'SIGINT'));
    // Shells print no notice about this signal, and bash runs its EXIT trap.
    if (isCaught) for (const pid of held) sendSignal(pid, 'SIGPIPE');
    for (const pid of [...held, shell]) sendSignal(pid, 'SIGCONT');
    this.held = [];
  }
}
