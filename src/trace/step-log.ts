import type { Step } from '../terminal/step.js';
import { type Picture, toPicture } from './picture.js';
import { RowPool } from './row-pool.js';
import { shorten } from './shorten.js';

const MAX_STEPS = 1000;
const MAX_BYTES = 3_000_000;
const MAX_LABEL = 300;
export const MAX_FAILURE = 4000;
/** A step is filled in after it is added, so the newest are kept whole, and so are some that are still under way. */
const NEWEST = 8;
const MAX_WHOLE = 100;

export interface LoggedStep extends Omit<Step, 'before' | 'after'> {
  /** Its place among all steps, from 1, also when some are dropped. */
  readonly number: number;
  readonly before: Picture | undefined;
  readonly after: Picture | undefined;
}

/** The newest steps, and the last one that failed however old it is. */
export class StepLog {
  dropped = 0;
  readonly #whole: { step: Step; number: number }[] = [];
  readonly #reduced: LoggedStep[] = [];
  readonly #pool = new RowPool();
  #count = 0;
  #lastFailed = 0;

  add(step: Step): void {
    const whole = this.#whole;
    whole.push({ step, number: ++this.#count });
    for (let at = whole.length - NEWEST - 1; at >= 0; at--) {
      if (whole[at].step.endMs === undefined && (at > 0 || whole.length <= MAX_WHOLE)) continue;
      const [old] = whole.splice(at, 1);
      if (old.step.failure !== undefined) this.#lastFailed = Math.max(this.#lastFailed, old.number);
      this.#reduced.push(reduce(old.step, old.number, this.#pool));
    }
    while (this.#reduced.length > 1 && (this.#count - this.dropped > MAX_STEPS || this.#pool.bytes > MAX_BYTES)) {
      this.#dropOldest();
    }
  }

  steps(): LoggedStep[] {
    const pool = new RowPool();
    const newest = this.#whole.map(({ step, number }) => reduce(step, number, pool));
    return [...this.#reduced, ...newest].sort((one, other) => one.number - other.number);
  }

  #dropOldest(): void {
    const [{ before, after }] = this.#reduced.splice(this.#reduced[0].number === this.#lastFailed ? 1 : 0, 1);
    if (before) this.#pool.release(before);
    if (after) this.#pool.release(after);
    this.dropped++;
  }
}

function reduce(step: Step, number: number, pool: RowPool): LoggedStep {
  const { kind, label, source, startMs, endMs, failure, before, after } = step;
  return {
    number,
    kind,
    source,
    startMs,
    endMs,
    label: shorten(label, MAX_LABEL),
    failure: failure && shorten(failure, MAX_FAILURE),
    before: before && pool.hold(toPicture(before)),
    after: after && pool.hold(toPicture(after)),
  };
}
