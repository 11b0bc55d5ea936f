import { endStep, type Picture, type Step, trace } from './data.js';
import { revealDifference, showDetails } from './details.js';
import { byId } from './dom.js';
import { Player } from './player.js';
import { drawScreen, revealCursor } from './screen-view.js';
import { StepList } from './step-list.js';
import { firstMs, frameAfter, frameBefore, lastMs, pictureAt, stepAt, stepsAround } from './timeline.js';
import { seconds } from './words.js';
import { Zoom } from './zoom.js';

type Side = 'before' | 'after';

interface View {
  readonly step: ReturnType<typeof stepAt>;
  /** Set when the step was opened, as opposed to a moment within it. */
  readonly side?: Side;
  readonly ms: number;
  readonly picture: Picture | undefined;
}

/** What the page shows, and the ways to move from there. */
export class Viewer {
  readonly zoom = new Zoom();
  private readonly list = new StepList((step) => this.open(step));
  private readonly player = new Player((ms) => this.showMoment(ms));
  private view: View | undefined;
  private hasMoved = false;

  open(step: Step | undefined, side: Side = 'after'): void {
    this.player.pause();
    if (step) this.show({ step, side, ms: step[side].atMs, picture: step[side].picture });
  }

  openSide(side: Side): void {
    const step = this.view?.step;
    if (typeof step === 'object') this.open(step, side);
  }

  moveStep(direction: 'previous' | 'next'): void {
    const step = this.view?.step;
    if (typeof step === 'object') this.open(trace.steps[trace.steps.indexOf(step) + (direction === 'next' ? 1 : -1)]);
    else this.open(stepsAround(this.ms)[direction]);
  }

  moveFrame(direction: 'previous' | 'next'): void {
    this.seek((direction === 'next' ? frameAfter : frameBefore)(this.ms));
  }

  seek(ms: number): void {
    this.player.pause();
    this.showMoment(ms);
  }

  playOrPause(): void {
    if (this.player.isPlaying) this.player.pause();
    else this.player.play(Math.max(firstMs, this.playFromMs));
  }

  /** A step that the reader has chosen plays from its start. As the page opens, and at the end, the whole trace does. */
  private get playFromMs(): number {
    const { step, side } = this.view ?? {};
    if (!this.hasMoved || step === endStep) return firstMs;
    return side && typeof step === 'object' ? step.startMs : this.ms;
  }

  private get ms(): number {
    return this.view?.ms ?? firstMs;
  }

  private showMoment(ms: number): void {
    this.show({ step: stepAt(ms), ms, picture: pictureAt(ms) });
  }

  private show(view: View): void {
    const { step, side, ms, picture } = view;
    const last = this.view;
    this.view = view;
    this.hasMoved = last !== undefined;
    const isNewStep = step !== last?.step;
    if (isNewStep || side) this.list.mark(typeof step === 'object' ? step : undefined);
    if (isNewStep) showDetails(step);
    if (!last || picture !== last.picture) drawScreen(picture);
    if (picture) this.zoom.follow(picture);
    // Within a step, a screen stays where the reader has scrolled it until the cursor changes rows.
    if (picture && (isNewStep || picture.cursorRow !== last?.picture?.cursorRow)) revealCursor(picture);
    if (isNewStep) revealDifference();
    for (const id of ['before', 'after']) byId(id).setAttribute('aria-pressed', String(id === side));
    byId<HTMLInputElement>('seek').valueAsNumber = ms;
    byId('clock').textContent = `${seconds(ms)} / ${seconds(lastMs)}`;
  }
}
