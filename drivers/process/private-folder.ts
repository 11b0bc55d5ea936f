import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { attempt } from '../attempt.js';
import { FileError, messageOf } from '../errors.js';

// Its input ends when the host does, however the host dies. The second of grace lets the hang-up do its work first.
const JANITOR = `
while read -r pid; do leader=$pid; done
if [ -n "$leader" ]; then
  sleep 1
  for stat in /proc/[0-9]*/stat; do
    read -r fields <"$stat" || continue
    set -- \${fields##*) }
    if [ "$4" = "$leader" ]; then kill -9 "\${fields%% *}"; fi
  done
  kill -9 "-$leader"
fi
rm -rf -- "$0"`;

/** A temporary folder that only the user can enter, and that is removed even if this process is killed. */
export class PrivateFolder {
  readonly path: string;
  private janitor: ChildProcess | undefined;

  constructor() {
    try {
      this.path = mkdtempSync(join(resolve(tmpdir()), 'ptyrx-'));
    } catch (cause) {
      throw new FileError(
        `Cannot create a temporary folder in ${tmpdir()} (${messageOf(cause)}). Set TMPDIR to a writable folder.`,
        { cause },
      );
    }
    // The janitor is a safety net: when the system cannot start it, everything else still works.
    this.janitor = attempt(() => startJanitor(this.path));
    this.janitor?.on('error', () => {}).unref();
    this.janitor?.stdin?.on('error', () => {});
  }

  /** Has the session of this process ended too, if we die before `remove()`. */
  guardSession(leader: number): void {
    this.janitor?.stdin?.write(`${leader}\n`);
  }

  async remove(): Promise<void> {
    const { janitor } = this;
    this.janitor = undefined;
    attempt(() => rmSync(this.path, { recursive: true, force: true }));
    if (janitor?.pid === undefined || janitor.exitCode !== null || janitor.signalCode !== null) return;
    const ended = new Promise((resolve) => janitor.once('close', resolve));
    janitor.ref();
    janitor.kill('SIGKILL');
    await ended;
  }
}

function startJanitor(folder: string): ChildProcess {
  // Node leaks a child's pipe when it runs out of descriptors half way, so the four that it needs are tried first.
  const spare: number[] = [];
  try {
    while (spare.length < 4) spare.push(openSync('/dev/null', 'r'));
  } finally {
    for (const fd of spare) closeSync(fd);
  }
  return spawn('/bin/sh', ['-c', JANITOR, folder], { cwd: '/', detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
}
