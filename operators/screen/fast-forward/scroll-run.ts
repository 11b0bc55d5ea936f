import { asBuffer, CR, isRequest, LF } from '../../bytes.js';
import type { PenChange } from '../../escapes/pen.js';
import type { Stage } from '../../stage.js';
import type { TerminalInput } from '../../terminal-input.js';
import type { Downstream, LogKeeper } from './downstream.js';
import { NOT_PLAIN, PlainScanner } from './plain-scanner.js';
import { wholeLinesOf } from './whole-lines.js';

/** A run starts only between pieces, so large chunks are divided. */
const PIECE_BYTES = 16 * 1024;
/** How much a run may grow before we look for something to skip. */
const TRIM_STEP_BYTES = 256 * 1024;
/** What cannot be skipped is passed on in steps this small, so that none takes long. */
const PASS_STEP_BYTES = 32 * 1024;
/** Lines that are longer than this on average are not worth holding. */
const MAX_BYTES_PER_LINE = 256;
/** What is held is drawn in one go at the next look. */
const MAX_HELD_BYTES = 512 * 1024;
const MAX_CUT_OFF_BYTES = 256;

interface Piece {
  readonly bytes: Buffer;
  /** The net pen change from the start of the run to the start of this piece. */
  readonly pen: PenChange;
}

/**
 * Holds plain output, and drops what would scroll away unseen. The run ends when someone looks or anything else
 * arrives, so a bell or a query is never late.
 *
 * Suppose that the end of the run has a screenful of line feeds, then a carriage return, then enough line feeds to
 * fill the screen and the scrollback. At that carriage return the cursor is at the bottom left whatever came before,
 * and every row that is left in the end is made after it. So all that matters of what came before is the pen.
 *
 * With a keeper, only the last screenful of what is left is drawn. The lines before it go to the scrollback as bytes.
 */
export class ScrollRun implements Stage<TerminalInput> {
  private readonly scanner = new PlainScanner();
  private readonly partScanner = new PlainScanner();
  private held: Piece[] = [];
  private heldBytes = 0;
  private trimAt = TRIM_STEP_BYTES;
  private skipped = false;
  /** The start of a sequence whose end has not come yet. */
  private cutOff: Buffer | undefined;

  constructor(
    private readonly scrollback: number,
    private readonly terminal: Downstream,
    private readonly downstream: Stage<TerminalInput>,
    private readonly keeper?: LogKeeper,
  ) {}

  push(input: TerminalInput): void {
    if (isRequest(input)) {
      this.end();
      this.downstream.push(input);
      return;
    }
    const bytes = asBuffer(input);
    if (bytes.length <= PIECE_BYTES) this.take(bytes);
    else for (let at = 0; at < bytes.length; at += PIECE_BYTES) this.take(bytes.subarray(at, at + PIECE_BYTES));
  }

  /** Ends the run, and passes on what is needed of it. */
  end(): void {
    const { cutOff } = this;
    this.cutOff = undefined;
    // A keeper takes a short run in less time than it takes to find what can be skipped.
    if (!this.keeper?.canKeepLog || this.heldBytes > 2 * PASS_STEP_BYTES) this.skip();
    this.pass(this.held.length);
    this.scanner.restart();
    this.trimAt = TRIM_STEP_BYTES;
    if (cutOff) this.downstream.push(cutOff);
  }

  /** A piece that is not plain ends the run. */
  private take(piece: Buffer): void {
    const bytes = this.cutOff ? Buffer.concat([this.cutOff, piece]) : piece;
    const { pen } = this.scanner;
    const length = this.terminal.scrollsPlainly ? this.scanner.scan(bytes) : NOT_PLAIN;
    if (length === NOT_PLAIN || bytes.length - length > MAX_CUT_OFF_BYTES) {
      this.end();
      this.downstream.push(piece);
      return;
    }
    this.cutOff = length < bytes.length ? bytes.subarray(length) : undefined;
    if (length === 0) return;
    this.held.push({ bytes: this.cutOff ? bytes.subarray(0, length) : bytes, pen });
    this.heldBytes += length;
    if (this.heldBytes >= this.trimAt) this.trim();
  }

  private trim(): void {
    if (this.skip()) {
      this.trimAt = this.heldBytes + Math.max(TRIM_STEP_BYTES, this.heldBytes);
      return;
    }
    if (this.keeper) {
      this.pass(this.held.length);
      this.trimAt = TRIM_STEP_BYTES;
      return;
    }
    const needed = (this.scrollback + 2 * this.terminal.size.rows) * MAX_BYTES_PER_LINE;
    const limit = Math.max(TRIM_STEP_BYTES, Math.min(needed, MAX_HELD_BYTES));
    let count = 0;
    for (let bytes = this.heldBytes; bytes > limit; count++) bytes -= this.held[count].bytes.length;
    this.pass(count);
    this.trimAt = this.heldBytes + Math.max(PASS_STEP_BYTES, this.heldBytes >> 4);
  }

  /** Drops the pieces that are not needed. Returns whether there were any. */
  private skip(): boolean {
    const { rows } = this.terminal.size;
    // A short run cannot have enough line feeds.
    if (this.held.length < 2 || this.heldBytes < this.scrollback + 2 * rows) return false;
    const place = { piece: this.held.length - 1, offset: Infinity };
    const found =
      this.seekBack(place, LF, this.scrollback + rows + 1) &&
      this.seekBack(place, CR, 1) &&
      this.seekBack(place, LF, rows);
    if (!found || place.piece === 0) return false;
    for (const { bytes } of this.held.splice(0, place.piece)) this.heldBytes -= bytes.length;
    this.skipped = true;
    return true;
  }

  private seekBack(place: { piece: number; offset: number }, byte: number, times: number): boolean {
    for (; place.piece >= 0; place.piece--, place.offset = Infinity) {
      const { bytes } = this.held[place.piece];
      while (place.offset > 0) {
        place.offset = bytes.lastIndexOf(byte, Math.min(place.offset, bytes.length) - 1);
        if (place.offset >= 0 && --times === 0) return true;
      }
    }
    return false;
  }

  private pass(count: number): void {
    if (count === 0) return;
    const pieces = this.held.splice(0, count);
    if (this.skipped) this.downstream.push(Buffer.from(pieces[0].pen.spell({ forEngines: false })));
    this.skipped = false;
    for (const { bytes } of pieces) this.heldBytes -= bytes.length;
    if (!this.passAsLog(pieces)) for (const { bytes } of pieces) this.downstream.push(bytes);
  }

  private passAsLog(pieces: readonly Piece[]): boolean {
    const { keeper, downstream } = this;
    if (!keeper?.canKeepLog) return false;
    const bytes = Buffer.concat(pieces.map((piece) => piece.bytes));
    const lines = wholeLinesOf(bytes, keeper.rowsBelowCursor + 1, this.terminal.size.rows);
    if (!lines) return false;
    downstream.push(bytes.subarray(0, lines.start));
    keeper.keepLog(bytes.subarray(lines.start, lines.end), lines.lineFeeds, this.penAt(pieces, lines.end));
    downstream.push(bytes.subarray(lines.end));
    return true;
  }

  /** The pen is carried forward from the start of a piece, since the last code that sets it can be far back. */
  private penAt(pieces: readonly Piece[], offset: number): PenChange {
    let index = 0;
    while (offset > pieces[index].bytes.length) offset -= pieces[index++].bytes.length;
    const pen = pieces[index].pen.copy();
    this.partScanner.restart();
    this.partScanner.scan(pieces[index].bytes.subarray(0, offset));
    pen.add(this.partScanner.pen);
    return pen;
  }
}
