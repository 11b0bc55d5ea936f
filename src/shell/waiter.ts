import { setImmediate as nextTurn } from 'node:timers/promises';
import { defer, filter, firstValueFrom, fromEvent, map, merge, NEVER, of, Subject, takeUntil, tap } from 'rxjs';
import { UnreadOutput } from '../../operators/commands/unread-output.js';
import { type WaitInput, type WaitOptions, type WaitReason, waitReason } from '../../operators/shell/wait-reason.js';
import { BoundedText } from '../../operators/text/bounded-text.js';
import type { Execution } from './execution.js';

export interface WaitResult {
  readonly reason: WaitReason;
  /** For `input` and `password`. False is a guess: if nothing is being asked, wait again. */
  readonly certain?: boolean;
  /** The lines that are new or were redrawn since the last wait, an unfinished last one included. */
  readonly text: string;
}

interface Slice {
  readonly bytes: Buffer;
  readonly offset: number | undefined;
}

/** A few milliseconds' worth. */
const SLICE_BYTES = 128 * 1024;

/** Serves the waits of one command, which share a cursor in its text. Until the first one, no text is worked out. */
export class Waiter {
  private readonly unreadBytes: UnreadOutput;
  private readonly inputs = new Subject<WaitInput>();
  private unreadText: BoundedText | undefined;
  /** Taken from `unreadBytes`, and not yet in the text. */
  private slices: Slice[] = [];
  private inputsAtLastReason = 0;

  constructor(private readonly execution: Execution) {
    this.unreadBytes = new UnreadOutput(execution.process.output.limit);
    execution.output$.subscribe({
      next: (bytes) => {
        this.unreadBytes.append(bytes);
        if (this.inputs.observed) this.read();
      },
      complete: () => this.inputs.complete(),
    });
  }

  async wait(options: WaitOptions): Promise<WaitResult> {
    const { execution } = this;
    const { signal } = options;
    signal?.throwIfAborted();
    // A pattern must see the text as it is worked out, unless the end has already decided the reason.
    if (this.unreadBytes.length > SLICE_BYTES && (execution.isSettled || options.pattern === undefined)) {
      await this.readInSlices();
      signal?.throwIfAborted();
    }
    const followsInput = execution.isTyping || execution.pauses.current.inputs > this.inputsAtLastReason;
    const aborted$ = (signal ? fromEvent(signal, 'abort') : NEVER).pipe(
      map((): never => {
        throw signal?.reason;
      }),
    );
    const observations = new Subject<WaitInput>();
    const ended$ = execution.ended$.pipe(map((): WaitInput => ({ type: 'ended' })));
    // Last, so that the text that has come before this wait finds it listening.
    const backlog$ = defer(() => {
      this.read();
      return of();
    });
    const result = await firstValueFrom(
      merge(this.inputs, merge(observations, ended$, aborted$).pipe(takeUntil(execution.settled$)), backlog$).pipe(
        waitReason(options, { followsInput }),
        tap((effect) => {
          if (effect.type === 'catch-up') execution.catchUp();
          const observation = effect.type === 'probe' && !execution.doorway?.isTaken && execution.observe();
          if (observation) observations.next({ type: 'observation', observation });
        }),
        filter((effect) => effect.type === 'reason'),
        map(({ reason, certain }): WaitResult => {
          this.inputsAtLastReason = execution.pauses.current.inputs;
          if (reason === 'input' && !certain) execution.pauses.noteGuess();
          return { reason, ...(certain !== undefined && { certain }), text: this.takeText() };
        }),
      ),
    );
    if (result.reason === 'completed' && execution.failure) throw execution.failure.error;
    return result;
  }

  private get text(): BoundedText {
    const { textOptions, process } = this.execution;
    this.unreadText ??= new BoundedText(textOptions, process.output.limit, (final) =>
      this.inputs.next({ type: 'text', final, open: () => '' }),
    );
    return this.unreadText;
  }

  /** Works out the text of the bytes that have come. */
  private read(): void {
    const { text } = this;
    this.takeSlices();
    for (const { bytes, offset } of this.slices.splice(0)) text.push(bytes, offset);
    if (this.execution.isSettled) text.finish();
    this.inputs.next({ type: 'text', final: '', open: () => text.peekOpen() });
  }

  /** Lets the event loop turn while it works through a long backlog. */
  private async readInSlices(): Promise<void> {
    this.takeSlices();
    for (let slice = this.slices.shift(); slice; slice = this.slices.shift()) {
      this.text.push(slice.bytes, slice.offset);
      await nextTurn();
    }
  }

  private takeSlices(): void {
    const parts = this.unreadBytes.takeBytes();
    parts.forEach((part, index) => {
      // Only the last part can follow a gap.
      let offset = index === parts.length - 1 ? this.execution.process.output.length - part.length : undefined;
      for (let at = 0; at < Math.max(1, part.length); at += SLICE_BYTES, offset = undefined) {
        this.slices.push({ bytes: part.subarray(at, at + SLICE_BYTES), offset });
      }
    });
  }

  private takeText(): string {
    this.read();
    return this.text.take();
  }
}
