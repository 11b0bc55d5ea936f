import { Subject, Subscription } from 'rxjs';
import { markCommands, type ShellEvent } from '../../operators/shell/mark-commands.js';
import { record } from '../recordings/record.js';
import type { Display } from './display.js';

/** The `record` file of a shell. */
export class Recording {
  private readonly events = new Subject<ShellEvent>();
  private following = new Subscription();
  private failure: unknown;

  /** Throws if the file cannot be made. */
  constructor(path: string, display: Display) {
    this.events.pipe(markCommands(), record(path, display.size)).subscribe({
      error: (error) => {
        this.failure = error;
      },
    });
    if (this.failure) throw this.failure;
    this.follow(display);
  }

  /** Goes on with another terminal, which has had the events `earlier`. A command that is running gets no exit code. */
  follow(display: Display, earlier: readonly ShellEvent[] = []): void {
    this.following.unsubscribe();
    for (const event of [{ type: 'settled', exitCode: undefined } as const, ...earlier]) this.events.next(event);
    this.following = display.events$.subscribe((event) => this.events.next(event));
  }

  /** Throws if some of it could not be written. */
  close(): void {
    this.following.unsubscribe();
    this.events.complete();
    if (this.failure) throw this.failure;
  }
}
