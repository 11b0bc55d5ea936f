import type { Screen } from '../../../operators/screen/screen.js';
import type { Secrets } from '../../screen/secrets/secrets.js';
import type { Moment, Step } from '../../screen/waits/step.js';
import { FrameLog } from './frame-log.js';
import { toPage } from './page.js';
import { toPicture } from './picture.js';
import { type TestFailure, toPageData } from './report.js';
import { StepLog } from './step-log.js';

/** Collects a terminal's steps and frames in bounded memory, and makes one page of them. */
export class Trace {
  private readonly program: string;
  private readonly steps = new StepLog();
  private readonly frames = new FrameLog();
  /** What the last input has done is known only when the next one comes. */
  private lastInput: Step | undefined;
  private ending: { readonly moment: Moment; readonly exit: string | undefined } | undefined;

  constructor(program: string) {
    this.program = program;
  }

  /** Takes a step when it begins. */
  addStep(step: Step): void {
    if (!this.ending) this.steps.add(step);
  }

  /** The step's first key has gone, and `before` was just before that. */
  beginInput(step: Step, before: Moment): void {
    if (this.ending) return;
    step.before = before;
    this.closeLastInput(before);
    this.lastInput = step;
  }

  endStep(step: Step, now: Moment): void {
    if (this.ending) return;
    step.endMs = now.atMs;
    if (step === this.lastInput) return;
    step.after ??= now;
    this.steps.close(step);
  }

  addFrame(screen: Screen, atMs: number): void {
    if (!this.ending) this.frames.add(screen, atMs);
  }

  /** Nothing after this is in the trace. `exit` says how the program has ended, if it has. */
  end(moment: Moment, exit: string | undefined): void {
    if (this.ending) return;
    this.closeLastInput(moment);
    // What ending the program does to a wait that is still under way is no failure of the test's.
    this.steps.closeAll();
    this.ending = { moment, exit };
  }

  /** Call `end` first. */
  toHtml(secrets: Secrets, failure: TestFailure | undefined): string {
    const { atMs = 0, screen } = this.ending?.moment ?? {};
    const run = {
      program: this.program,
      exit: this.ending?.exit,
      steps: this.steps.steps(),
      frames: this.frames.frames,
      last: { atMs, picture: screen && toPicture(screen) },
      dropped: { steps: this.steps.dropped, frames: this.frames.dropped },
    };
    return toPage(toPageData(run, secrets, failure));
  }

  private closeLastInput(after: Moment): void {
    const step = this.lastInput;
    if (!step) return;
    step.after = after;
    if (step.endMs !== undefined) this.steps.close(step);
  }
}
