import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Observable, Subject } from 'rxjs';
import { UnreadOutput } from '../../operators/commands/unread-output.js';
import type { Widths } from '../../operators/model/widths.js';
import type { Layout } from '../../operators/text/lay-out.js';
import { StoredLines } from '../../operators/text/stored-lines.js';
import { TextCursor } from '../../operators/text/text-cursor.js';
import { joinOpen, type OpenPages, TextReader } from '../../operators/text/text-reader.js';

interface Slice {
  readonly bytes: Uint8Array;
  /** Where in the output it is. It is left out for the notice of a gap. */
  readonly offset: number | undefined;
}

/** This takes some milliseconds to read, even while the code is cold. */
const SLICE_BYTES = 24 * 1024;

/** The one text of a command, which all its readers share. No text is worked out until one of them asks. */
export class CommandText {
  /** Where on the screen the output has landed, so that the text agrees with the screen. */
  readonly layouts: Layout[] = [];
  /** The lines that no redraw can reach any more. `read()` brings them up to date. */
  final: StoredLines;
  hasEnded = false;
  private readonly final$ = new Subject<Buffer>();
  private readonly unreadBytes: UnreadOutput;
  /** These were taken from `unreadBytes`, and are not yet in the text. */
  private readonly slices: Slice[] = [];
  private reader: TextReader | undefined;
  private printedBytes = 0;
  private isKeepingUp = false;

  /** Past `limit` bytes, of output that is unread or of text, only the two ends are kept. */
  constructor(
    limit: number,
    readonly widths: Widths | undefined,
  ) {
    this.final = new StoredLines(limit);
    this.unreadBytes = new UnreadOutput(limit);
  }

  /** The lines after `final`, which can still change. */
  get open(): OpenPages {
    return this.reader?.openPages() ?? [];
  }

  /** Reads all output as it comes, so that up to `limit` bytes of text outlast it. Call it before there is any. */
  keepUp(limit: number): void {
    this.final = new StoredLines(limit);
    this.unreadBytes.limit = limit;
    this.isKeepingUp = true;
  }

  push(bytes: Uint8Array): void {
    this.printedBytes += bytes.length;
    this.unreadBytes.append(bytes);
    if (this.isKeepingUp) this.read();
  }

  end(): void {
    this.hasEnded = true;
    if (this.isKeepingUp) this.read();
  }

  /** Makes a cursor at the start of the text. `news$` gives each piece of final text that is added to it from now on. */
  cursor(): { cursor: TextCursor; news$: Observable<Buffer> } {
    const cursor = new TextCursor(this.final.limit);
    const news$ = new Subject<Buffer>();
    for (const part of this.final.parts()) cursor.append(part);
    this.final$.subscribe((final) => news$.next(cursor.append(final)));
    return { cursor, news$ };
  }

  /** Works out the text of the output that has come. */
  read(): void {
    this.takeSlices();
    for (const slice of this.slices.splice(0)) this.readSlice(slice);
    if (this.hasEnded) this.finishReader();
  }

  /** Whether `read()` would hold up the event loop. */
  get hasBacklog(): boolean {
    return this.unreadBytes.length > SLICE_BYTES;
  }

  /** Works through the output that has come so far, and lets the event loop turn meanwhile. */
  async readBacklog(): Promise<void> {
    this.takeSlices();
    let bytes = 0;
    for (let slice = this.slices.shift(); slice; slice = this.slices.shift()) {
      this.readSlice(slice);
      bytes += slice.bytes.length;
      if (bytes < SLICE_BYTES) continue;
      bytes = 0;
      await nextTurn();
    }
  }

  /** All the text so far, an unfinished last line included. */
  toString(): string {
    this.read();
    return this.final.toString() + joinOpen(this.open);
  }

  private takeSlices(): void {
    const [head, notice, tail = []] = this.unreadBytes.peekChunks();
    const addSlices = (chunks: Uint8Array[], start: number): void => {
      let offset = start;
      for (const chunk of chunks) {
        for (let at = 0; at < chunk.length; at += SLICE_BYTES)
          this.slices.push({ bytes: chunk.subarray(at, at + SLICE_BYTES), offset: offset + at });
        offset += chunk.length;
      }
    };
    addSlices(head, this.printedBytes - this.unreadBytes.length);
    if (notice) this.slices.push({ bytes: notice[0], offset: undefined });
    addSlices(tail, this.printedBytes - (tail[0]?.length ?? 0));
    this.unreadBytes.clear();
  }

  private readSlice({ bytes, offset }: Slice): void {
    if (offset === undefined) {
      // What follows a gap is read afresh, so that a cut in a sequence or a redraw cannot swallow the notice.
      this.finishReader();
      this.add(bytes.toString().replaceAll('\r', ''));
      return;
    }
    this.reader ??= new TextReader({ widths: this.widths, layouts: this.layouts });
    this.reader.skipTo(offset);
    for (const text of this.reader.read(bytes)) this.add(text);
  }

  private finishReader(): void {
    const rest = this.reader?.finish();
    this.reader = undefined;
    if (rest) this.add(rest);
  }

  private add(text: string): void {
    this.final$.next(this.final.append(text));
  }
}
