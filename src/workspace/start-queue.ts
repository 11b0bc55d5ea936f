/** Runs the tasks of one name one after another, in the order in which they came. */
export class StartQueue {
  private readonly last = new Map<string, Promise<unknown>>();

  take<Result>(name: string, task: () => Promise<Result>): Promise<Result> {
    const result = (this.last.get(name) ?? Promise.resolve()).then(task);
    const over: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.last.get(name) === over && this.last.delete(name));
    this.last.set(name, over);
    return result;
  }
}
