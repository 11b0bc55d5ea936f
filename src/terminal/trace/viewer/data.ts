import type { FrameOf, PageData, PageStep, PictureOf, Run } from '../page-data.js';
import { byId } from './dom.js';

export type Picture = PictureOf<number>;
export type Frame = FrameOf<number>;
export type Step = PageStep<number>;

export const { trace, rows }: { trace: PageData<number>; rows: Run[][] } = JSON.parse(byId('data').textContent ?? '');

export const failedStep = trace.steps.find(({ number }) => number === trace.failed);
export const endStep = trace.steps.at(-1) as Step;
