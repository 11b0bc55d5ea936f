import { distinctUntilChanged, filter, map, Observable, Subject, share, throttleTime } from 'rxjs';
import { attempt } from '../drivers/attempt.js';
import type { Pty } from '../drivers/pty/pty-process.js';
import type { Size } from '../drivers/size.js';
import { type EmulateOptions, emulate } from '../operators/emulate/emulate.js';
import type { TerminalEvent } from '../operators/emulate/emulator-stage.js';
import type { Screen } from '../operators/emulate/screen.js';
import type { TerminalInput } from '../operators/guard/messages.js';
import type { Modes } from '../operators/guard/modes.js';

/** One key, paste or mouse report. Most depend on the modes that the program has set. */
export type Key = string | ((modes: Modes) => string | Uint8Array);

/** A program that asks questions and never reads the answers gets no more than this queued. */
const MAX_UNREAD_REPLY_BYTES = 1024 * 1024;
const SAMPLE_MS = 16;

/** The one subscription to `emulate()` of a shell, a terminal or a protocol session. It answers the program's queries. */
export class LiveScreen {
  readonly events$: Observable<TerminalEvent>;
  /** Every synchronised update, and samples of all other output. Frames are made only while it has a subscriber. */
  readonly frames$: Observable<Screen>;
  /** Where replies go. */
  pty: Pty | undefined;
  private readonly input = new Subject<TerminalInput>();
  private readonly changes = new Subject<void>();
  private latest: Screen | undefined;

  /** Throws if the options are bad, or the engine that they ask for is missing. */
  constructor(options: EmulateOptions) {
    const events = new Subject<TerminalEvent>();
    this.events$ = events.asObservable();
    let failure: unknown;
    this.input.pipe(emulate(options)).subscribe({
      next: (event) => {
        if (event.type === 'frame') this.latest = event.screen;
        if (event.type === 'reply' && this.pty && this.pty.queuedBytes < MAX_UNREAD_REPLY_BYTES)
          this.pty.write(event.bytes);
        events.next(event);
      },
      error: (error) => {
        failure = error;
        events.complete();
      },
      complete: () => events.complete(),
    });
    if (failure) throw failure;

    this.frames$ = new Observable<Screen>((subscriber) => {
      const frames$ = events.pipe(
        filter((event) => event.type === 'frame'),
        map((event) => event.screen),
      );
      subscriber.add(frames$.subscribe(subscriber));
      const samples$ = this.changes.pipe(throttleTime(SAMPLE_MS, undefined, { leading: true, trailing: true }));
      subscriber.add(samples$.subscribe(() => this.input.next({ type: 'frame' })));
      this.input.next({ type: 'watch', enabled: true });
      return () => this.input.next({ type: 'watch', enabled: false });
    }).pipe(distinctUntilChanged(), share());
  }

  push(input: TerminalInput): void {
    this.input.next(input);
    this.changes.next();
  }

  /** After `close()`, the last frame. */
  look({ partial }: { partial: boolean }): Screen {
    this.input.next({ type: 'frame', partial });
    return this.latest as Screen;
  }

  /** All that the program wrote before now is on this screen. */
  barrier(): Screen {
    this.pty?.drain();
    return this.look({ partial: true });
  }

  /** What the program has written so far is drawn at the old size. */
  resize(size: Size): void {
    this.pty?.drain();
    this.push({ type: 'resize', ...size });
    this.pty?.resize(size.cols, size.rows);
  }

  /** Each key is encoded when its turn comes. One that the modes cannot express by then is left out. */
  async send(keys: readonly Key[]): Promise<void> {
    await this.pty?.writeKeys(
      keys.map((key) => (typeof key === 'string' ? key : () => attempt(() => key(this.barrier().modes)) ?? '')),
    );
  }

  close(): void {
    this.look({ partial: true });
    this.input.complete();
  }
}
