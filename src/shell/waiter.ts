import { setImmediate as nextTurn } from 'node:timers/promises';
import { defer, filter, firstValueFrom, fromEvent, map, merge, NEVER, of, Subject, takeUntil, tap } from 'rxjs';
import { UnreadOutput } from '../../operators/commands/unread-output.js';
import { checkOptions } from '../../operators/options.js';
import { PatternSearch } from '../../operators/shell/pattern-search.js';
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
  readonly bytes: Uint8Array;
  readonly offset: number | undefined;
}

/** Some milliseconds' worth, even while the code is cold. */
const SLICE_BYTES = 24 * 1024;

/** Serves the waits of one command, which share a cursor in its text. Until the first one, no text is worked out. */
export class Waiter {
  private readonly unreadBytes: UnreadOutput;
  private readonly inputs = new Subject<WaitInput>();
  private readonly finalText = new Subject<string>();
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

  async wait(given: WaitOptions): Promise<WaitResult> {
    const options = checkOptions('wait', given, ['timeoutMs', 'pattern', 'until', 'echo', 'signal']);
    const { execution } = this;
    const { signal } = options;
    signal?.throwIfAborted();
    let searchSoFar: PatternSearch | undefined;
    if (this.unreadBytes.length > SLICE_BYTES) {
      searchSoFar = await this.readInSlices(options);
      signal?.throwIfAborted();
    }
    const inputs = (): number => execution.foreground?.pauses.current.inputs ?? 0;
    const followsInput = execution.foreground?.isTyping || inputs() > this.inputsAtLastReason;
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
        waitReason(options, { followsInput, searchSoFar }),
        tap((effect) => {
          if (effect.type === 'catch-up') execution.place().catchUp();
          const { foreground } = execution;
          const observation = effect.type === 'probe' && !foreground?.isEntered && foreground?.observe();
          if (observation) observations.next({ type: 'observation', observation });
        }),
        filter((effect) => effect.type === 'reason'),
        map(({ reason, certain }): WaitResult => {
          this.inputsAtLastReason = inputs();
          if (reason === 'input' && !certain) execution.foreground?.pauses.noteGuess();
          return { reason, ...(certain !== undefined && { certain }), text: this.takeText() };
        }),
      ),
    );
    if (result.reason === 'completed' && execution.failure) throw execution.failure.error;
    return result;
  }

  /** Drops what no wait has taken, unless one is just reading it. */
  forget(): void {
    if (this.slices.length > 0) return;
    this.unreadBytes.clear();
    this.unreadText = undefined;
  }

  private get text(): BoundedText {
    const { textOptions, process } = this.execution;
    this.unreadText ??= new BoundedText(textOptions, process.output.limit, (final) => {
      this.finalText.next(final);
      this.inputs.next({ type: 'text', final, open: () => '' });
    });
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

  /** Lets the event loop turn while it works through a long backlog. Gives the search for the wait's pattern in it. */
  private async readInSlices({ pattern, echo }: WaitOptions): Promise<PatternSearch | undefined> {
    const search = pattern === undefined || this.execution.isSettled ? undefined : new PatternSearch(pattern, echo);
    const searching = this.finalText.subscribe((final) => search?.finds(final, ''));
    this.takeSlices();
    let bytes = 0;
    for (let slice = this.slices.shift(); slice; slice = this.slices.shift()) {
      this.text.push(slice.bytes, slice.offset);
      bytes += slice.bytes.length;
      if (bytes < SLICE_BYTES) continue;
      bytes = 0;
      await nextTurn();
    }
    searching.unsubscribe();
    return search;
  }

  private takeSlices(): void {
    const parts = this.unreadBytes.takeChunks();
    parts.forEach((chunks, index) => {
      const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
      // Only the last part can follow a gap.
      let offset = index === parts.length - 1 ? this.execution.process.output.length - length : undefined;
      for (const chunk of chunks) {
        for (let at = 0; at < Math.max(1, chunk.length); at += SLICE_BYTES, offset = undefined)
          this.slices.push({ bytes: chunk.subarray(at, at + SLICE_BYTES), offset });
      }
    });
  }

  private takeText(): string {
    this.read();
    return this.text.take();
  }
}
