import type { Screen } from '../../../operators/screen/screen.js';
import type { Secrets } from '../../screen/secrets/secrets.js';
import type { Moment, Step, StepEvent } from '../../screen/waits/step.js';
import { FrameLog } from './frame-log.js';
import { toPage } from './page.js';
import { toPicture } from './picture.js';
import { type TestFailure, toPageData } from './report.js';
import { StepLog } from './step-log.js';

/** Collects a terminal's steps and frames in bounded memory, and makes one page of them. */
export class Trace {
  private readonly steps = new StepLog();
  private readonly frames = new FrameLog();
  /** What the last input has done is known only when the next one comes. */
  private lastInput: Step | undefined;
  private ending: { readonly moment: Moment; readonly exit: string | undefined } | undefined;

  constructor(private readonly program: string) {}

  note({ type, step, moment }: StepEvent): void {
    if (this.ending) return;
    if (type === 'begin') this.steps.add(step);
    else if (type === 'input') {
      step.before = moment;
      this.closeLastInput(moment);
      this.lastInput = step;
    } else {
      step.endMs = moment.atMs;
      if (step === this.lastInput) return;
      step.after ??= moment;
      this.steps.close(step);
    }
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
      steps: this.steps.closed,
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
