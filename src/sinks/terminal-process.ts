import { EventEmitter } from 'node:events';
import { constants } from 'node:os';
import { filter, map, type Observable, Subject, type Subscription, takeWhile, tap } from 'rxjs';
import { messageOf } from '../../drivers/errors.js';
import { commandEvents } from '../../operators/commands/command-events.js';
import { COMMANDS_OPTIONS, type CommandsOptions } from '../../operators/commands/commands.js';
import { linesOf } from '../../operators/commands/lines.js';
import { marks } from '../../operators/commands/marks.js';
import { checkedOutputLimit, decode, OutputBuffer } from '../../operators/commands/output-buffer.js';
import { OUTPUT_OPTIONS, type OutputOptions } from '../../operators/commands/segments.js';
import { UnreadOutput } from '../../operators/commands/unread-output.js';
import { checkOptions } from '../../operators/options.js';

export interface ProcessEvents {
  /** New output, often several lines, line ends included. At most one per 100 ms, and the rest at the end. */
  line: [text: string];
  /** Once, after the last `line`: all that the command printed. */
  completed: [fullOutput: string];
  /** A listener has thrown, or the source has failed. Without a listener for this, it is a process warning. */
  error: [error: unknown];
}

/** The signal that a shell's exit code stands for, if it stands for one. */
export function signalOf(exitCode: number | undefined): NodeJS.Signals | undefined {
  if (!exitCode || exitCode <= 128) return undefined;
  return (Object.keys(constants.signals) as NodeJS.Signals[]).find(
    (name) => constants.signals[name] === exitCode - 128,
  );
}

/** One command's output, exactly as it was printed. `line` and `getUnretrievedOutput()` move one cursor. */
export class TerminalProcess extends EventEmitter<ProcessEvents> {
  /** @internal */
  readonly output: OutputBuffer;
  private readonly unread: UnreadOutput;
  private readonly arrivals = new Subject<void>();
  private ended = false;
  private lines: Subscription | undefined;

  /** Follows the first command in a stream that has OSC 633 or OSC 133 marks. */
  static fromMarkedStream(source: Observable<Uint8Array>, options: CommandsOptions = {}): TerminalProcess {
    const { nonce, ...output } = checkOptions('TerminalProcess.fromMarkedStream()', options, COMMANDS_OPTIONS);
    const output$ = source.pipe(
      marks({ nonce }),
      commandEvents(),
      // An end without a code is that of an empty line only if nothing was printed.
      takeWhile((event) => !(event.type === 'end' && (event.ran || event.end > event.start))),
      filter((event) => event.type === 'output'),
      map((event) => event.bytes),
    );
    return new TerminalProcess(output$, output);
  }

  /** `output$` is the output of one command, without marks, and completes when the command has ended. */
  constructor(output$: Observable<Uint8Array>, options: OutputOptions = {}) {
    super();
    const { maxOutputBytes } = checkOptions('new TerminalProcess()', options, OUTPUT_OPTIONS);
    const limit = checkedOutputLimit(maxOutputBytes);
    this.output = new OutputBuffer(limit);
    this.unread = new UnreadOutput(limit);
    // A listener that comes late, as all do after a synchronous source, gets what is waiting.
    (this as EventEmitter).on('newListener', (name) => name === 'line' && queueMicrotask(() => this.offerLines()));
    (this as EventEmitter).on('removeListener', () => this.listenerCount('line') === 0 && this.offerLines());

    let constructed = false;
    const finish = (): void => (constructed ? this.finish() : queueMicrotask(() => this.finish()));
    const append = (bytes: Uint8Array): void => {
      this.output.append(bytes);
      this.unread.limit = this.listenerCount('line') > 0 || !constructed ? Infinity : limit;
      this.unread.append(bytes);
      this.offerLines();
    };
    output$.pipe(tap(append)).subscribe({
      complete: finish,
      error: (error) => {
        queueMicrotask(() => this.report(error));
        finish();
      },
    });
    constructed = true;
  }

  /** What has not been handed out yet: whole lines while the command runs, and the rest once it has ended. */
  getUnretrievedOutput(): string {
    return this.ended ? this.unread.takeAll() : this.unread.takeLines();
  }

  private offerLines(): void {
    if (this.ended) return;
    if (this.listenerCount('line') === 0) {
      this.lines?.unsubscribe();
      this.lines = undefined;
      return;
    }
    this.lines ??= this.arrivals.pipe(linesOf(this.unread)).subscribe((text) => this.tell('line', text));
    this.arrivals.next();
  }

  private finish(): void {
    this.offerLines();
    this.ended = true;
    this.arrivals.complete();
    if (this.listenerCount('completed') > 0) this.tell('completed', decode(this.output.partsWithNotice()));
  }

  /** One listener's throw costs neither the others their event nor the command its result. */
  private tell(name: 'line' | 'completed', text: string): void {
    const listeners = this.rawListeners(name) as ((text: string) => unknown)[];
    for (const listener of listeners) {
      try {
        const result = listener.call(this, text);
        if (result instanceof Promise) result.catch((error) => this.report(error));
      } catch (error) {
        this.report(error);
      }
    }
  }

  private report(error: unknown): void {
    if (this.listenerCount('error') > 0) this.emit('error', error);
    else process.emitWarning(messageOf(error), 'PtyrxWarning');
  }
}
