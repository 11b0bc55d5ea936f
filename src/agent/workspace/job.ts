import { setInterval as every } from 'node:timers/promises';
import { from, Subject } from 'rxjs';
import { FEW_LINES, jobNews, type Look, type News } from '../../../operators/shell/job-news.js';
import { PROBE_MS } from '../../../operators/shell/needs.js';
import type { StopReason } from '../../shell/result.js';
import { abbreviate } from './abbreviate.js';
import type { Run } from './named-shell.js';

/** The kernel does not say when a process blocks, so a job is looked at again and again. */
const LOOK_MS = 200;

export interface EndedJob {
  readonly id: number;
  /** Null if it could not be run. */
  readonly exitCode: number | null;
  readonly stoppedBy?: StopReason;
}

export interface JobEvent extends Partial<EndedJob> {
  readonly type: 'ended' | 'matched' | 'asking';
  readonly id: number;
  readonly shell: string;
  /** Those that look like errors or match `notify`, or the one that asks. */
  readonly lines?: readonly string[];
}

/** Watches a job, and keeps its news until a reply has told it. */
export class Job {
  unreadLines = 0;
  lines: string[] = [];
  question: News['question'];
  ending: EndedJob | undefined;
  private lookedAt = 0;
  private readonly looks = new Subject<Look>();
  private readonly readLines: ReturnType<Run['transcript']['lineReader']>;

  constructor(
    readonly run: Run,
    private readonly announce: (event: JobEvent) => void,
  ) {
    const { id, name: shell, command, order, transcript } = run;
    this.readLines = transcript.lineReader();
    this.looks.pipe(jobNews()).subscribe((news) => this.keep(news));
    const looking = from(every(LOOK_MS, undefined, { ref: false })).subscribe(() => this.catchUp());
    const end = (ending: EndedJob | undefined): void => {
      looking.unsubscribe();
      this.look();
      this.looks.complete();
      this.question = undefined;
      this.ending = ending;
      if (ending) announce({ type: 'ended', shell, ...ending });
    };
    command.result.then(
      ({ exitCode, stoppedBy }) => end({ id, exitCode, ...(stoppedBy && { stoppedBy }) }),
      // A detached job has not ended just because it can no longer be followed.
      () => end(order.detach ? undefined : { id, exitCode: null }),
    );
  }

  get hasNews(): boolean {
    return this.lines.length > 0 || this.question !== undefined;
  }

  /** Two looks in quick succession would take a line that is half written for one that stands still. */
  catchUp(): void {
    if (performance.now() - this.lookedAt >= PROBE_MS) this.look();
  }

  /** With `told`, a reply has given the text so far, which is no longer news. */
  look(told?: Look['told']): void {
    const { command, notify } = this.run;
    this.lookedAt = performance.now();
    if (told) {
      this.unreadLines = 0;
      this.noteTold();
    }
    // The probe comes first, since it may read what the job has printed.
    const observation = command.observe();
    if (this.looks.observed) this.looks.next({ ...this.readLines(), observation, notify, told });
  }

  noteTold(): void {
    this.lines = [];
    this.question = undefined;
  }

  private keep({ lineCount, lines: whole, question }: News): void {
    const { id, name: shell, notify } = this.run;
    const lines = whole.map((line) => abbreviate(line.trim()));
    this.unreadLines += lineCount;
    for (const [index, line] of lines.entries()) {
      // Errors leave room for the lines that the caller has asked for.
      const most = notify?.test(whole[index]) ? 2 * FEW_LINES : FEW_LINES;
      if (this.lines.length < most && !this.lines.includes(line)) this.lines.push(line);
    }
    if (lines.length > 0) this.announce({ type: 'matched', id, shell, lines });
    if (!question) return;
    this.question = { ...question, line: abbreviate(question.line.trim()) };
    this.announce({ type: 'asking', id, shell, lines: [this.question.line] });
  }
}
