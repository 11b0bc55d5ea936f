import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { groupOf } from '../ffi/libc.js';
import { withholdDescriptors } from './inherited-descriptors.js';
import { hasProcFiles } from './proc-files.js';
import { sessionMembers } from './process-table.js';

const REPORT_MS = 200;
/** Reports take no more than this share of our time, however slow it is to list the processes. */
const REPORT_SHARE = 0.02;

const KILL_MEMBERS = '__ptyrx_list_members "$leader" __ptyrx_is_attached; kill -9 $__ptyrx_members';
const KILL_GROUPS = 'for group in $groups $leader; do kill -9 "-$group"; done';

// Its input ends when the host does, however the host dies. The second of grace lets the hang-up do its work first.
const SCRIPT = `
while read -r first rest; do leader=$first groups=$rest; done
if [ -n "$leader" ]; then
  sleep 1
  ${hasProcFiles ? KILL_MEMBERS : KILL_GROUPS}
fi
rm -rf -- "$0"`;

/** A process that outlives this one, to remove a folder and end a session if this one is killed. */
export class Janitor {
  private readonly child: ChildProcess;
  private timer: NodeJS.Timeout | undefined;

  /** To guard a session, it needs the `functions` of far-jobs.sh. */
  constructor(folder: string, functions: string) {
    // Node leaks a child's pipe when it runs out of descriptors half way, so the four that it needs are tried first.
    const spare: number[] = [];
    try {
      while (spare.length < 4) spare.push(openSync('/dev/null', 'r'));
    } finally {
      for (const fd of spare) closeSync(fd);
    }
    withholdDescriptors();
    const options = { cwd: '/', detached: true };
    this.child = spawn('/bin/sh', ['-c', functions + SCRIPT, folder], {
      ...options,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.child.on('error', () => {}).unref();
    this.child.stdin?.on('error', () => {});
  }

  guardSession(leader: number): void {
    this.child.stdin?.write(`${leader}\n`);
    if (!hasProcFiles) this.reportLater(leader, '', REPORT_MS);
  }

  /** Ends the janitor, and leaves its work undone. */
  async dismiss(): Promise<void> {
    const { child } = this;
    clearTimeout(this.timer);
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    const ended = new Promise((resolve) => child.once('close', resolve));
    child.ref();
    child.kill('SIGKILL');
    await ended;
  }

  /** No program on macOS shows a process's session, so a script cannot find its members. It is told their groups. */
  private reportLater(leader: number, reported: string, delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const startedAt = performance.now();
      const groups = [...new Set(sessionMembers(leader).map(groupOf))].filter((group) => group > 1).join(' ');
      if (groups !== reported) this.child.stdin?.write(`${leader} ${groups}\n`);
      this.reportLater(leader, groups, Math.max(REPORT_MS, (performance.now() - startedAt) / REPORT_SHARE));
    }, delayMs).unref();
  }
}
