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

/** Serves the waits of one command, which share a cursor in its text. Until the first one, no text is worked out. */
export class Waiter {
  private readonly unreadBytes: UnreadOutput;
  private readonly inputs = new Subject<WaitInput>();
  private unreadText: BoundedText | undefined;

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
        waitReason(options),
        tap((effect) => {
          if (effect.type === 'catch-up') execution.catchUp();
          const observation = effect.type === 'probe' && execution.observe();
          if (observation) observations.next({ type: 'observation', observation });
        }),
        filter((effect) => effect.type === 'reason'),
        map(({ reason, certain }): WaitResult => {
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
    const parts = this.unreadBytes.takeBytes();
    const last = parts.pop() as Buffer;
    for (const bytes of parts) text.push(bytes);
    text.push(last, this.execution.process.output.length - last.length);
    if (this.execution.isSettled) text.finish();
    this.inputs.next({ type: 'text', final: '', open: () => text.peekOpen() });
  }

  private takeText(): string {
    this.read();
    return this.text.take();
  }
}
