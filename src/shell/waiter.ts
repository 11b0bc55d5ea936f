import { setImmediate as nextTurn } from 'node:timers/promises';
import { defer, filter, firstValueFrom, fromEvent, map, merge, NEVER, of, Subject, takeUntil, tap } from 'rxjs';
import { lazy } from '../../drivers/lazy.js';
import { asBuffer } from '../../operators/bytes.js';
import { checkOptions } from '../../operators/options.js';
import { PatternSearch } from '../../operators/shell/pattern-search.js';
import { type WaitInput, type WaitOptions, type WaitReason, waitReason } from '../../operators/shell/wait-reason.js';
import type { Execution } from './execution.js';

export interface WaitResult {
  readonly reason: WaitReason;
  /** For `input` and `password`. False is a guess: if nothing is being asked, wait again. */
  readonly certain?: boolean;
  /** The lines that are new or were redrawn since the last wait, an unfinished last one included. */
  readonly text: string;
}

/** Serves the waits of one command, which share a cursor in its text. */
export class Waiter {
  private readonly inputs = new Subject<WaitInput>();
  private readonly place = lazy(() => {
    const place = this.execution.text.cursor();
    place.news$.subscribe((final) => {
      if (this.inputs.observed) this.inputs.next({ type: 'text', final: final.toString(), open: () => '' });
    });
    return place;
  });
  private inputsAtLastReason = 0;
  /** The unfinished line with which the last wait's text ended. */
  private prompt = '';

  constructor(private readonly execution: Execution) {
    execution.output$.subscribe({
      next: () => this.inputs.observed && this.read(),
      complete: () => this.inputs.complete(),
    });
  }

  async wait(given: WaitOptions): Promise<WaitResult> {
    const options = checkOptions('wait', given, ['timeoutMs', 'pattern', 'until', 'echo', 'signal']);
    const { execution } = this;
    const { signal } = options;
    signal?.throwIfAborted();
    const { cursor, news$ } = this.place();
    const { pattern, echo } = options;
    const prompt = echo === undefined ? '' : this.prompt;
    const searchSoFar =
      pattern === undefined || execution.isSettled ? undefined : new PatternSearch(pattern, echo, prompt);
    const search = (final: Uint8Array): unknown => searchSoFar?.finds(asBuffer(final).toString(), '');
    cursor.peekFinal().forEach(search);
    if (execution.text.hasBacklog) {
      const searching = news$.subscribe(search);
      await execution.text.readBacklog();
      searching.unsubscribe();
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
    // This is subscribed last, so that the text that has come before this wait finds it listening.
    const backlog$ = defer(() => {
      this.read();
      return of();
    });
    const result = await firstValueFrom(
      merge(this.inputs, merge(observations, ended$, aborted$).pipe(takeUntil(execution.settled$)), backlog$).pipe(
        waitReason(options, { followsInput, searchSoFar, nextTurn$: defer(() => nextTurn()) }),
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
          this.read();
          const text = cursor.take(execution.text.open);
          if (text !== '') this.prompt = text.slice(text.lastIndexOf('\n') + 1);
          return { reason, ...(certain !== undefined && { certain }), text };
        }),
      ),
    );
    if (result.reason === 'completed' && execution.failure) throw execution.failure.error;
    return result;
  }

  /** The text that the next wait will give. */
  peek(): string {
    const { cursor } = this.place();
    return Buffer.concat(cursor.peekFinal()).toString() + cursor.peekOpen(this.execution.text.open);
  }

  private read(): void {
    const { text } = this.execution;
    text.read();
    this.inputs.next({ type: 'text', final: '', open: () => this.place().cursor.peekOpen(text.open) });
  }
}
