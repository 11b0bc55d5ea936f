import { UnreadOutput } from '../commands/unread-output.js';
import { TextReader, type TextReaderOptions } from './text-reader.js';

/** The text that a reader has not taken yet. Past `limit` bytes, it is the two ends and a line that says what is missing. */
export class BoundedText {
  private readonly reader: TextReader;
  /** Strings while they are within the limit, so that taking them costs no decoding. Then the two ends, as bytes. */
  private pieces: string[] = [];
  private bytes = 0;
  private ends: UnreadOutput | undefined;

  /** `onFinal` gets all the text, as it becomes final. */
  constructor(
    options: TextReaderOptions,
    private readonly limit: number,
    private readonly onFinal?: (text: string) => void,
  ) {
    this.reader = new TextReader(options);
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
    const final = this.ends?.takeAll().replaceAll('\r', '') ?? this.pieces.reduce((text, piece) => text + piece, '');
    this.pieces = [];
    this.bytes = 0;
    this.ends = undefined;
    return final + this.reader.takeOpen();
  }

  private collect(text: string): void {
    if (text === '') return;
    this.pieces.push(text);
    this.bytes += Buffer.byteLength(text);
    if (this.bytes > this.limit) {
      this.ends ??= new UnreadOutput(this.limit);
      for (const piece of this.pieces.splice(0)) this.ends.append(Buffer.from(piece));
    }
    this.onFinal?.(text);
  }
}
