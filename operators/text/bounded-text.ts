import { UnreadOutput } from '../commands/unread-output.js';
import { type PlainTextOptions, TextReader } from './text-reader.js';

/** A few bytes can make a thousand columns, so the text is collected after each slice. */
const SLICE_BYTES = 64 * 1024;

/** The text that a reader has not taken yet. Past `limit` bytes, it is the two ends and a line that says what is missing. */
export class BoundedText {
  private readonly reader: TextReader;
  private readonly final: UnreadOutput;

  /** `onFinal` gets all the text, as it becomes final. */
  constructor(
    size: PlainTextOptions,
    limit: number,
    private readonly onFinal?: (text: string) => void,
  ) {
    this.reader = new TextReader(size);
    this.final = new UnreadOutput(limit);
  }

  push(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      this.reader.push(bytes.subarray(at, at + SLICE_BYTES));
      this.collect();
    }
  }

  /** Call when there is no more input. */
  finish(): void {
    this.reader.finish();
    this.collect();
  }

  peekOpen(): string {
    return this.reader.peekOpen();
  }

  take(): string {
    // Only the notice has carriage returns.
    return this.final.takeAll().replaceAll('\r', '') + this.reader.takeOpen();
  }

  private collect(): void {
    const text = this.reader.takeFinal();
    if (text === '') return;
    this.final.append(Buffer.from(text));
    this.onFinal?.(text);
  }
}
