import type { Screen } from '../../operators/screen/screen.js';
import type { Step } from '../terminal/step.js';
import { FrameLog } from './frame-log.js';
import { toPage } from './page.js';
import { shorten } from './shorten.js';
import { SourceText } from './source-text.js';
import { MAX_FAILURE, StepLog } from './step-log.js';

export interface Ending {
  /** A test's error that belongs to no step. */
  readonly failure?: string;
  /** How the program ended. */
  readonly exit?: string;
}

/** Collects a terminal's steps and frames in bounded memory, and makes one page of them. */
export class Trace {
  readonly #title: string;
  readonly #steps = new StepLog();
  readonly #frames = new FrameLog();
  readonly #source = new SourceText();

  constructor(title: string) {
    this.#title = shorten(title, 300);
  }

  /** Takes a step when it begins. What is set on it later is in the trace too. */
  addStep(step: Step): void {
    this.#source.notice(step);
    this.#steps.add(step);
  }

  addFrame(screen: Screen, atMs: number): void {
    this.#frames.add(screen, atMs);
  }

  toHtml({ failure, exit }: Ending = {}): string {
    return toPage({
      title: this.#title,
      failure: failure && shorten(failure, MAX_FAILURE),
      exit,
      steps: this.#steps.steps().map((step) => ({ ...step, code: step.source && this.#source.at(step.source) })),
      frames: this.#frames.frames,
      dropped: { steps: this.#steps.dropped, frames: this.#frames.dropped },
    });
  }
}
