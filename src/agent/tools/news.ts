// What a reply says of the jobs that its call was not about.
import { z } from 'zod';
import { abbreviate } from '../workspace/abbreviate.js';
import { isOwn } from '../workspace/client.js';
import type { EndedJob, Job } from '../workspace/job.js';
import type { Opener, Workspace } from '../workspace/workspace.js';
import type { Reply } from './outgoing.js';

export const NEWS = {
  ended: z
    .array(z.object({ id: z.number(), exitCode: z.number().nullable(), stoppedBy: z.string().optional() }))
    .describe('The background jobs that have ended since the last reply.'),
  jobs: z
    .array(z.object({ id: z.number(), unreadLines: z.number(), lines: z.array(z.string()), asking: z.boolean() }))
    .optional()
    .describe('Jobs with new lines that look like errors or match notify, or with a question. wait gives their text.'),
};

type JobNews = NonNullable<z.output<typeof NEWS.jobs>>[number];

type Listener = { readonly budget: number; readonly opener: Opener };

/** A reply tells of one ended job for each of this many characters of its budget. The others are left for the next. */
const BUDGET_PER_ENDED = 250;
/** The share of a budget that `jobs` may take, and the least in which one job fits. */
const NEWS_SHARE = 0.1;
const MIN_NEWS_CHARACTERS = 250;

/** The jobs whose news is for this caller. */
export function heardBy({ jobs }: Workspace, { opener }: Listener): Job[] {
  return jobs.watched.filter(({ run }) => isOwn(run, opener.client));
}

export function lengthOf({ text, structured }: Reply<object>): number {
  return Math.max(text.length, JSON.stringify(structured).length);
}

/** Adds the news that fits. The rest is left for the next reply, and so is all of it unless `noteTold` is called. */
export function withNews(workspace: Workspace, call: Listener, reply: Reply<object>): Reply & { noteTold(): void } {
  const heard = heardBy(workspace, call);
  for (const job of heard) if (!job.run.command.isDone) job.catchUp();
  const over = heard.filter(({ ending }) => ending).slice(0, call.budget / BUDGET_PER_ENDED);
  const ended = over.flatMap(({ ending }) => ending ?? []);
  const replyWith = (jobs: JobNews[]): Reply => ({
    text: reply.text + jobs.map(describeNews).join('') + describeEnded(ended),
    structured: { ...reply.structured, ended, ...(jobs.length > 0 && { jobs }) },
  });
  const share = Math.max(MIN_NEWS_CHARACTERS, call.budget * NEWS_SHARE);
  const most = Math.min(call.budget, lengthOf(replyWith([])) + share);
  const told = new Map<Job, JobNews>();
  for (const job of heard.filter(({ hasNews }) => hasNews)) {
    const fits = (news: JobNews): boolean => lengthOf(replyWith([...told.values(), news])) <= most;
    const news = formsOf(job).find(fits);
    if (news) told.set(job, news);
  }
  const noteTold = (): void => {
    for (const job of told.keys()) job.noteTold();
    for (const job of over) job.ending = undefined;
  };
  return { ...replyWith([...told.values()]), noteTold };
}

/** The news of a job, from its longest form to its shortest. */
function formsOf({ run: { id }, unreadLines, lines, question }: Job): JobNews[] {
  const all = [...new Set(question?.line ? [...lines, question.line] : lines)];
  const first = all.slice(0, 1);
  return [all, first, first.map((line) => abbreviate(line, 80))].map((some) => {
    return { id, unreadLines, lines: some, asking: question !== undefined };
  });
}

function describeNews({ id, unreadLines, lines, asking }: JobNews): string {
  const question = asking ? ', and asks a question (answer with send)' : '';
  const quoted = lines.map((line) => `\n  ${line}`).join('');
  return `\nJob ${id} has ${unreadLines} unread line${unreadLines === 1 ? '' : 's'} for wait${question}:${quoted}`;
}

function describeEnded(ended: readonly EndedJob[]): string {
  if (ended.length === 0) return '';
  const jobs = ended.map(
    ({ id, exitCode, stoppedBy }) =>
      `id ${id} (${stoppedBy ? `stopped by ${stoppedBy}, ` : ''}${exitCode === null ? 'not run' : `exit code ${exitCode}`})`,
  );
  return `\nBackground jobs that have ended: ${jobs.join(', ')}.`;
}
