import { firstValueFrom, from, NEVER, race, timer } from 'rxjs';

/** Runs the tasks of one name one after another, in the order in which they came. */
export class StartQueue {
  private readonly last = new Map<string, Promise<unknown>>();

  /** The next may go once this task is done, or has called `letNextGo`. After `patienceMs` it goes out of turn. */
  take<Result>(name: string, task: (letNextGo: () => void) => Promise<Result>, patienceMs?: number): Promise<Result> {
    const before = this.last.get(name) ?? Promise.resolve();
    let letNextGo = (): void => {};
    const done = new Promise<void>((resolve) => {
      letNextGo = resolve;
    });
    const over: Promise<unknown> = Promise.all([before, done]).then(
      () => this.last.get(name) === over && this.last.delete(name),
    );
    this.last.set(name, over);
    return firstValueFrom(race(from(before), patienceMs === undefined ? NEVER : timer(patienceMs)))
      .then(() => task(letNextGo))
      .finally(letNextGo);
  }
}
