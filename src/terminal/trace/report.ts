import { readFileSync } from 'node:fs';
import { attempt } from '../../../drivers/attempt.js';
import { memoized } from '../../../drivers/lazy.js';
import type { Secrets } from '../../screen/secrets/secrets.js';
import { shorten } from '../../screen/waits/shorten.js';
import type { SourceLine } from '../../screen/waits/step.js';
import type { FrameOf, PageData, PageStep } from './page-data.js';
import { pictureScrubber } from './scrub-pictures.js';
import type { LoggedStep } from './step-log.js';

/** The error that a test has ended with, as its runner tells it. */
export interface TestFailure {
  readonly name: string;
  readonly message: string;
  /** What was expected and what came, in full. */
  readonly values: string | undefined;
  readonly source: SourceLine | undefined;
}

interface TracedRun extends Pick<PageData<string>, 'program' | 'exit' | 'frames' | 'dropped'> {
  readonly steps: readonly LoggedStep[];
  readonly last: FrameOf<string>;
}

const MAX_TITLE = 2000;
const MAX_CODE = 400;
const MAX_ERROR = 20_000;

/** Decides what has failed, and takes the secrets out of every text and picture. */
export function toPageData(run: TracedRun, secrets: Secrets, test: TestFailure | undefined): PageData<string> {
  const { last, dropped } = run;
  const { scrub, hides, labelOf } = secrets.censor();
  const all = [...run.frames, last, ...run.steps.flatMap(({ before, after }) => [before, after ?? last])];
  const scrubPicture = pictureScrubber(
    all.flatMap(({ picture }) => picture ?? []),
    secrets.finder(),
  );
  const scrubFrame = ({ atMs, picture }: FrameOf<string>): FrameOf<string> => ({
    atMs,
    picture: picture && scrubPicture(picture),
  });

  // A line that typed a secret may spell it out in any way, so it is never shown, for any step.
  const secretLines = new Set(run.steps.filter(hides).map(({ source }) => `${source?.file}:${source?.line}`));
  // Code from `eval` or a bundle has no file, and the trace is of use without it.
  const linesOf = memoized((file: string) => attempt(() => readFileSync(file, 'utf8').split('\n')) ?? []);
  const codeAt = (source: SourceLine | undefined): string | undefined => {
    if (!source || secretLines.has(`${source.file}:${source.line}`)) return undefined;
    const code = linesOf(source.file)[source.line - 1]?.trim();
    return code && shorten(scrub(code), MAX_CODE);
  };

  const cause = run.steps.findLast((step) => step.failure !== undefined && (!test || isCauseOf(test, step)));
  const number = run.steps.length + dropped.steps + 1;
  const values = test?.values ? `\n\n${foldedIfLong(test.values)}` : '';
  const steps = run.steps.map(
    (step): PageStep<string> => ({
      ...step,
      label: labelOf(step),
      source: inProject(step.source),
      code: codeAt(step.source),
      failure: step.failure && scrub(step.failure + (step === cause ? shorten(values, MAX_ERROR) : '')),
      before: scrubFrame(step.before),
      after: scrubFrame(step.after ?? last),
    }),
  );
  const own = cause ? undefined : test;
  const end: PageStep<string> = {
    number,
    kind: 'end',
    label: own ? 'The test failed' : 'End',
    source: inProject(own?.source),
    code: codeAt(own?.source),
    failure: own && shorten(scrub(own.message + values), MAX_ERROR),
    startMs: last.atMs,
    before: scrubFrame(last),
    after: scrubFrame(last),
  };
  return {
    test: test && scrub(test.name),
    program: shorten(scrub(run.program), MAX_TITLE),
    exit: run.exit,
    steps: [...steps, end],
    failed: own ? number : cause?.number,
    frames: run.frames.map(scrubFrame),
    dropped,
  };
}

/** A diff's equal lines start with two spaces. They give way, so that cutting it does not lose those that differ. */
function foldedIfLong(diff: string): string {
  if (diff.length < MAX_ERROR / 2) return diff;
  return diff.replace(/^((?: {2}.*\n){5})(?: {2}.*\n)+((?: {2}.*\n){5})/gm, '$1  …\n$2');
}

/** A trace is often read on another machine. */
function inProject(source: SourceLine | undefined): SourceLine | undefined {
  const folder = `${process.cwd()}/`;
  return source?.file.startsWith(folder) ? { ...source, file: source.file.slice(folder.length) } : source;
}

/** A test may catch a step's error, and then fail for another reason. */
function isCauseOf({ message }: TestFailure, { failure = '' }: LoggedStep): boolean {
  return message.includes(failure.split('\n')[0].slice(0, MAX_TITLE));
}
