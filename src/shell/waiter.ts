import { Subscription } from 'rxjs';
import { checkDuration } from '../../operators/check-duration.js';
import { UnreadOutput } from '../../operators/commands/unread-output.js';
import { toGlobalPattern } from '../../operators/text/pattern.js';
import { TextReader } from '../../operators/text/text-reader.js';
import { after } from '../after.js';
import type { Execution } from './execution.js';
import { Needs, PROBE_MS } from '../../operators/shell/needs.js';

export type WaitReason = 'completed' | 'pattern' | 'password' | 'fullscreen' | 'input' | 'timeout';

export interface WaitOptions {
  /** The default is 30,000. Running out does not end the command. */
  readonly timeoutMs?: number;
  /** Looked for in the text that is new since the last wait. A string is taken literally. */
  readonly pattern?: string | RegExp;
  /** Which of `input`, `password` and `fullscreen` may end the wait. By default all do. */
  readonly until?: readonly WaitReason[];
}

export interface WaitResult {
  readonly reason: WaitReason;
  /** The lines that are new or were redrawn since the last wait, an unfinished last one included. */
  readonly text: string;
}

const REASONS: readonly WaitReason[] = ['completed', 'pattern', 'password', 'fullscreen', 'input', 'timeout'];
/** A match may start this far back in text that has been searched already. */
const PATTERN_OVERLAP = 8192;

/** Serves the waits of one command, which share a cursor in its text. Until the first one, no text is worked out. */
export class Waiter {
  private readonly unreadBytes: UnreadOutput;
  private readonly unreadText: UnreadOutput;
  private reader: TextReader | undefined;

  constructor(private readonly execution: Execution) {
    const { limit } = execution.process.output;
    this.unreadBytes = new UnreadOutput(limit);
    this.unreadText = new UnreadOutput(limit);
    execution.output$.subscribe((bytes) => this.unreadBytes.append(bytes));
  }

  wait({ timeoutMs = 30_000, pattern, until = REASONS }: WaitOptions): Promise<WaitResult> {
    const { execution } = this;
    return new Promise((resolve, reject) => {
      checkDuration('timeoutMs', timeoutMs);
      const unknown = until.find((reason) => !REASONS.includes(reason));
      if (unknown) throw new RangeError(`until takes ${REASONS.join(', ')}, but got ${JSON.stringify(unknown)}.`);
      const expression = pattern === undefined ? undefined : toGlobalPattern(pattern);
      const waiting = new Subscription();
      const finish = (reason: WaitReason): void => {
        if (waiting.closed) return;
        waiting.unsubscribe();
        if (reason === 'completed' && execution.failure) reject(execution.failure.error);
        else resolve({ reason, text: this.takeText() });
      };

      let searched = '';
      const search = (): void => {
        searched = searched.slice(-PATTERN_OVERLAP) + this.read();
        if (!expression || (searched + this.text.peekOpen()).search(expression) < 0) return;
        // If the end is right behind the match, that is the reason.
        const timer = setImmediate(() => this.catchUp() || finish('pattern'));
        waiting.add(() => clearImmediate(timer));
      };
      waiting.add(execution.output$.subscribe({ next: search, complete: () => finish('completed') }));
      if (waiting.closed) return;
      search();
      waiting.add(this.watch(until, expression !== undefined, finish));
      waiting.add(after(timeoutMs, () => setImmediate(() => finish('timeout'))));
    });
  }

  /** Reads what the command has printed so far. Returns whether it has ended, so that its result is on the way. */
  private catchUp(): boolean {
    this.execution.session?.transport.drain();
    return this.execution.session === undefined;
  }

  /** The kernel does not say when a process blocks, so it is asked. */
  private watch(until: readonly WaitReason[], hasPattern: boolean, finish: (reason: WaitReason) => void): () => void {
    const { execution } = this;
    const needs = new Needs(hasPattern);
    const probe = (): void => {
      const { session, writes, isTyping } = execution;
      if (!session) return;
      const activity = session.transport.probe();
      // What it printed before it blocked belongs to this wait. Under a flood, the event loop is left to read.
      if (activity !== 'busy' && activity !== 'unknown' && this.catchUp()) return;
      const printed = execution.process.output.length;
      const holding = needs.after({ activity, isFullscreen: session.isFullscreen, printed, writes, isTyping });
      const reason = holding.find((need) => until.includes(need));
      // After an immediate, like a pattern, which comes first in the order of reasons.
      if (reason) setImmediate(() => finish(reason));
    };
    const timer = setInterval(probe, PROBE_MS);
    return () => clearInterval(timer);
  }

  private get text(): TextReader {
    this.reader ??= new TextReader(this.execution.context.size);
    return this.reader;
  }

  /** Works out the text of the bytes that have come, and returns the part that has become final. */
  private read(): string {
    for (const bytes of this.unreadBytes.takeBytes()) this.text.push(bytes);
    if (this.execution.isSettled) this.text.finish();
    const final = this.text.takeFinal();
    if (final !== '') this.unreadText.append(Buffer.from(final));
    return final;
  }

  private takeText(): string {
    this.read();
    return this.unreadText.takeAll() + this.text.takeOpen();
  }
}
