import { compactScript } from '../../../drivers/shell/compact-script.js';
import { quotePosix } from '../../../drivers/shell/dialects/quoting.js';
import type { RunOnHost } from '../../../drivers/shell/local/local-script.js';
import { ShellError } from '../../errors.js';

export interface JobStatus {
  readonly id: number;
  readonly version: string;
  /** The last two have left no exit code. */
  readonly standing: 'running' | 'ended' | 'killed' | 'restarted';
  readonly exitCode: number | undefined;
  readonly durationMs: number;
  readonly stoppedBy: 'interrupt' | 'timeout' | undefined;
}

export interface StoredJob extends JobStatus {
  readonly commandLine: string;
}

export interface JobOutput extends JobStatus {
  /** Where in the output `bytes` are. That is later than was asked for if some is no longer kept. */
  readonly offset: number;
  readonly bytes: Buffer;
}

const VERSION = '1';
const KILLED = 137;
const INTERRUPTED = 130;
const STOPS: Readonly<Record<string, JobStatus['stoppedBy']>> = { 1: 'interrupt', 2: 'timeout' };
const REFUSALS: Readonly<Record<string, string>> = {
  unwritable:
    'The job was not started, because its files can be written neither in ~/.local/state nor in $TMPDIR or /tmp. Set XDG_STATE_HOME to a folder of your own, or use a background job.',
  folder: 'The job was not started, because its folder is gone or cannot be entered. Give a cwd that exists.',
  input: 'The job was not started, because its command did not arrive whole. Try again.',
  shell: "The job was not started, because the shell's program is not on PATH. Put it there.",
  session: 'The job was not started, because neither setsid nor perl could give it a session. Install one of them.',
  unknown: "The job's files have been removed from its host, so its result is not known.",
};

let lastId = 0;

/** The files of the detached jobs on one host. `detached-jobs.sh` has their format. */
export class JobStore {
  constructor(private readonly run: RunOnHost) {}

  /** The id is the time, so it is not given again after its job has been removed, nor by us on another host. */
  async start(commandLine: string, words: string[], script: string): Promise<number> {
    lastId = Math.max(lastId + 1, Date.now());
    const answer = await this.ask(['start', `${lastId}`, ...words], `${JSON.stringify(commandLine)}\n${script}\n#end`);
    return statusOf(answer.toString()).id;
  }

  async list(): Promise<StoredJob[]> {
    const lines = (await this.ask(['list'])).toString().split('\n');
    return lines.flatMap((line, index) => {
      if (!/^job \d+ /.test(line)) return [];
      const status = statusOf(line);
      return { ...status, commandLine: commandLineOf(status, lines[index + 1]) };
    });
  }

  async read(id: number, from: number): Promise<JobOutput> {
    const answer = await this.ask(['read', `${id}`, `${from}`]);
    const [head = '', offset = from] = /^.*\n(?:(\d+)\n)?/.exec(answer.toString('latin1', 0, 256)) ?? [];
    return { ...statusOf(head), offset: Number(offset), bytes: answer.subarray(head.length) };
  }

  /** Resolves when the job and its children have gone. */
  async stop(id: number): Promise<void> {
    await this.ask(['stop', `${id}`]);
  }

  /** The host keeps the time, so that the limit holds when nobody follows the job. */
  async limit(id: number, ms: number): Promise<void> {
    const seconds = Math.min(ms, Number.MAX_SAFE_INTEGER) / 1000;
    await this.ask(['limit', `${id}`, `${Math.floor(seconds)}`, (seconds % 1).toFixed(3)]);
  }

  private async ask(args: string[], stdin?: string): Promise<Buffer> {
    // Far away, the script travels with each question.
    const text = compactScript('detached-jobs.sh');
    const answer = await this.run(`__ptyrx_jobs=${quotePosix(text)}; eval "$__ptyrx_jobs"`, args, stdin);
    const refusal = /^refused (\w+)/.exec(answer.toString('latin1', 0, 32))?.[1];
    if (refusal) throw new ShellError(refusal === 'unknown' ? 'NO_JOB' : 'BAD_COMMAND', REFUSALS[refusal]);
    return answer;
  }
}

export function checkVersion({ id, version }: JobStatus): void {
  if (version === VERSION) return;
  throw new ShellError(
    'NO_JOB',
    `The files of job ${id} have version ${version} of the format, and this ptyrx reads version ${VERSION}. Upgrade ptyrx.`,
  );
}

/** One job that cannot be read must not hide the others. */
function commandLineOf({ version }: JobStatus, line: string): string {
  try {
    if (version === VERSION) return JSON.parse(line);
  } catch {}
  return `(not readable: stored in version ${version} of the format)`;
}

function statusOf(line: string): JobStatus {
  const [, id, version, standing, code, seconds, stopped] =
    /^job (\d+) (.*),(\w+),(.*),(.*),([12]?)$/m.exec(line) ?? [];
  if (!id)
    throw new ShellError('START_FAILED', 'The host gave no answer about the detached job. See detachedJobs() for it.');
  // What was stopped or killed is never a success.
  const reported = /^\d+$/.test(code) ? Number(code) : KILLED;
  const exitCode = standing === 'running' ? undefined : reported || (stopped ? INTERRUPTED : 0);
  const facts = { id: Number(id), version, exitCode, durationMs: Number(seconds) * 1000, stoppedBy: STOPS[stopped] };
  return { ...facts, standing: standing as JobStatus['standing'] };
}
