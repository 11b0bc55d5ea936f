import type { Downstream } from '../screen/fast-forward/downstream.js';
import type { Detour } from '../screen/fast-forward/fast-forward.js';
import { RepaintRun } from './repaint-run.js';

const MAX_BACK_OFF_PIECES = 64;

interface Overwritable extends Downstream {
  /** Whether it scrolls plainly, and text would simply replace what is in the cells. */
  readonly overwritesPlainly: boolean;
}

/** Starts a `RepaintRun` where one may pay. The model needs none: it draws faster than a run can be followed. */
export class Repaints implements Detour {
  private run: RepaintRun | undefined;
  /** Following a repaint costs time, so it is tried less and less often while it gains nothing. */
  private backOff = 0;
  private piecesToPass = 0;

  constructor(private readonly downstream: Overwritable) {}

  get isHolding(): boolean {
    return this.run !== undefined;
  }

  push(piece: Buffer): void {
    if (!this.run && (this.piecesToPass-- > 0 || !this.downstream.overwritesPlainly)) {
      this.downstream.push(piece);
      return;
    }
    this.run ??= new RepaintRun(this.downstream);
    if (!this.run.add(piece)) this.end();
  }

  end(): void {
    const { run } = this;
    if (!run) return;
    this.run = undefined;
    run.end();
    this.backOff = run.hasSkipped ? 0 : Math.min(this.backOff + 1, MAX_BACK_OFF_PIECES);
    this.piecesToPass = Math.max(0, this.backOff - 1);
  }
}
