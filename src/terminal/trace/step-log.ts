import { shorten } from '../../screen/waits/shorten.js';
import type { Moment, Step } from '../../screen/waits/step.js';
import type { FrameOf } from './page-data.js';
import { toPicture } from './picture.js';
import { RowPool } from './row-pool.js';

const MAX_STEPS = 1000;
const MAX_BYTES = 3_000_000;
const MAX_LABEL = 2000;
const MAX_FAILURE = 4000;
/** A test may start any number of steps and never await them. */
const MAX_OPEN = 100;

export interface LoggedStep extends Omit<Step, 'before' | 'after'> {
  /** Its place among all steps, from 1, also when some are dropped. */
  readonly number: number;
  readonly before: FrameOf<string>;
  readonly after: FrameOf<string> | undefined;
}

/** The newest steps, and the last one that failed however old it is. */
export class StepLog {
  dropped = 0;
  /** The steps that may still change, with their numbers. They hold whole screens. */
  private readonly open = new Map<Step, number>();
  /** The other steps, in the order in which they began. */
  readonly closed: LoggedStep[] = [];
  private readonly pool = new RowPool();
  private count = 0;
  private lastFailed: LoggedStep | undefined;

  add(step: Step): void {
    this.open.set(step, ++this.count);
    const [oldest] = this.open.keys();
    if (this.open.size > MAX_OPEN) this.close(oldest);
  }

  /** Call once nothing more will be set on a step. */
  close(step: Step): void {
    const number = this.open.get(step);
    if (number === undefined) return;
    this.open.delete(step);
    const logged = reduce(step, number, this.pool);
    this.closed.splice(this.closed.findLastIndex((other) => other.number < number) + 1, 0, logged);
    if (logged.failure !== undefined) this.lastFailed = logged;
    while (this.closed.length > 2 && (this.count - this.dropped > MAX_STEPS || this.pool.bytes > MAX_BYTES))
      this.dropOldest();
  }

  closeAll(): void {
    for (const step of this.open.keys()) this.close(step);
  }

  private dropOldest(): void {
    const [{ before, after }] = this.closed.splice(this.closed[0] === this.lastFailed ? 1 : 0, 1);
    for (const picture of [before.picture, after?.picture]) if (picture) this.pool.release(picture);
    this.dropped++;
  }
}

function reduce({ label, failure, before, after, ...rest }: Step, number: number, pool: RowPool): LoggedStep {
  const hold = ({ atMs, screen }: Moment): FrameOf<string> => ({
    atMs,
    picture: screen && pool.hold(toPicture(screen)),
  });
  return {
    ...rest,
    number,
    label: shorten(label, MAX_LABEL),
    failure: failure && shorten(failure, MAX_FAILURE),
    before: hold(before),
    after: after && hold(after),
  };
}
