import { endStep, type Picture, rows, type Step, trace } from './data.js';

const { steps } = trace;
const hasDrawn = trace.frames.findIndex(({ picture }) =>
  picture?.rows.some((row) => rows[row].some(([, text]) => text)),
);
/** From the program's first screen on. */
const frames = trace.frames.slice(Math.max(0, hasDrawn));

export const firstMs = frames[0]?.atMs ?? 0;
export const lastMs = endStep.startMs;

/** The times at which something happens, in order. */
export const moments = [...frames.map(({ atMs }) => atMs), ...steps.map(({ startMs }) => startMs)]
  .filter((ms) => ms >= firstMs)
  .sort((one, other) => one - other);

export function pictureAt(ms: number): Picture | undefined {
  return (frames.findLast(({ atMs }) => atMs <= ms) ?? frames[0])?.picture;
}

export function frameBefore(ms: number): number {
  const shown = frames.findLastIndex(({ atMs }) => atMs <= ms);
  return frames[shown - 1]?.atMs ?? firstMs;
}

export function frameAfter(ms: number): number {
  return frames.find(({ atMs }) => atMs > ms)?.atMs ?? lastMs;
}

/** The last step that had begun by then, or why there is none. */
export function stepAt(ms: number): Step | 'launch' | 'dropped' {
  const index = steps.findLastIndex(({ startMs }) => startMs <= ms);
  const [step, next] = [steps[index], steps[index + 1]];
  const isBeforeGap = next && next.number > (step?.number ?? 0) + 1;
  if (isBeforeGap && (!step || ms > (step.endMs ?? ms))) return 'dropped';
  return step ?? 'launch';
}

export function stepsAround(ms: number): { previous: Step | undefined; next: Step | undefined } {
  return { previous: steps.findLast(({ startMs }) => startMs <= ms), next: steps.find(({ startMs }) => startMs > ms) };
}
