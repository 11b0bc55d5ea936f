import { UnreadOutput } from '../commands/unread-output.js';
import { TextReader, type TextReaderOptions } from './text-reader.js';

/** The text that a reader has not taken yet. Past `limit` bytes, it is the two ends and a line that says what is missing. */
export class BoundedText {
  private readonly reader: TextReader;
  private readonly final: UnreadOutput;

  /** `onFinal` gets all the text, as it becomes final. */
  constructor(
    options: TextReaderOptions,
    limit: number,
    private readonly onFinal?: (text: string) => void,
  ) {
    this.reader = new TextReader(options);
    this.final = new UnreadOutput(limit);
  }

  /** `offset` says where in the output these bytes are, if some may have been left out before them. */
  push(bytes: Uint8Array, offset?: number): void {
    if (offset !== undefined) this.reader.skipTo(offset);
    for (const text of this.reader.read(bytes)) this.collect(text);
  }

  /** Call when there is no more input. */
  finish(): void {
    this.reader.finish();
    this.collect(this.reader.takeFinal());
  }

  peekOpen(): string {
    return this.reader.peekOpen();
  }

  take(): string {
    // Only the notice has carriage returns.
    return this.final.takeAll().replaceAll('\r', '') + this.reader.takeOpen();
  }

  private collect(text: string): void {
    if (text === '') return;
    this.final.append(Buffer.from(text));
    this.onFinal?.(text);
  }
}
