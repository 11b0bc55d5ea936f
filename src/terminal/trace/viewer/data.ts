import type { DrawnRun, FrameOf, PageData, PageStep, PictureOf } from '../page-data.js';
import { byId } from './dom.js';

export type Picture = PictureOf<number>;
export type Frame = FrameOf<number>;
export type Step = PageStep<number>;

export const { trace, rows }: { trace: PageData<number>; rows: DrawnRun[][] } = JSON.parse(
  byId('data').textContent ?? '',
);

export const failedStep = trace.steps.find(({ number }) => number === trace.failed);
export const endStep = trace.steps.at(-1) as Step;
