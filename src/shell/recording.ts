import { writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { Subject, Subscription } from 'rxjs';
import { errnoOf, fileError } from '../../drivers/errors.js';
import { markCommands, type ShellEvent } from '../../operators/shell/mark-commands.js';
import { recordTerminal } from '../recordings/record.js';
import { scrubRecording } from '../recordings/scrub-recording.js';
import type { Secrets } from '../screen/secrets/secrets.js';
import type { Display } from './display.js';

/** Makes a file that no other recording has: for `a.cast`, `a.LABEL.cast`, or else `a.LABEL-2.cast` and so on. */
export function claimBeside(path: string, label: string): string {
  const ending = extname(path);
  const stem = `${path.slice(0, path.length - ending.length)}.${label.replace(/[^\w-]/g, '_').slice(0, 80)}`;
  for (let count = 1; ; count++) {
    const candidate = `${stem}${count > 1 ? `-${count}` : ''}${ending}`;
    try {
      writeFileSync(candidate, '', { flag: 'wx' });
      return candidate;
    } catch (cause) {
      if (errnoOf(cause) !== 'EEXIST')
        throw fileError('write the recording', 'Name a file in a writable folder.', cause);
    }
  }
}

/** The `record` file of a shell or a job. */
export class Recording {
  private readonly events = new Subject<ShellEvent>();
  private readonly started$ = new Subject<void>();
  private hasStarted = false;
  private following = new Subscription();
  private failure: unknown;

  /** Throws if the file cannot be made. */
  constructor(
    private readonly path: string,
    display: Display,
    private readonly secrets: Secrets,
  ) {
    const recorded = { started$: this.started$, findSecrets: (text: string) => secrets.findKnown(text) };
    const theme = display.screen.look({ partial: true }).theme;
    this.events.pipe(markCommands(), recordTerminal(path, { ...display.size, theme }, recorded)).subscribe({
      error: (error) => {
        this.failure = error;
      },
    });
    if (this.failure) throw this.failure;
    this.follow(display);
  }

  /** Replaces the old file, now that there is a shell to record. */
  start(): this {
    this.hasStarted = true;
    this.started$.next();
    return this;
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
    if (this.hasStarted) scrubRecording(this.path, this.secrets.finder());
  }
}
