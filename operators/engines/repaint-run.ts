import type { Action, ActionHandler } from '../escapes/actions.js';
import { isCombining } from '../escapes/combining.js';
import { Decoder } from '../escapes/decoder.js';
import { PenChange } from '../escapes/pen.js';
import type { Downstream } from '../screen/fast-forward/downstream.js';
import { isAsciiAgain } from '../screen/fast-forward/plain-scanner.js';

/** A run is cut at this size, and ends if that does not shorten it. */
const MAX_HELD_BYTES = 128 * 1024;

/** A move to an absolute position, from which the output can be taken up. */
interface Anchor {
  readonly piece: number;
  readonly offset: number;
  /** The net pen change since the start of the run. */
  readonly pen: PenChange;
}

/** The lasting effects of output. Besides a row's cells, each kind of erase or feed clears soft wraps in its own way. */
enum Effect {
  Cells,
  EraseRest,
  EraseRestFromLeft,
  EraseRow,
  EraseBelow,
  EraseBelowFromLeft,
  EraseAll,
  LineFeed,
  LastCharacter,
  CursorVisibility,
  Count,
}

/**
 * Holds the output of a program that repaints the screen, and drops what would be painted over unseen.
 *
 * As long as nothing wraps or scrolls, every effect of the output is replaced by a later one of the same kind on the
 * same row; that of a row's cells, by a stroke that covers the whole row. For each effect, the run notes the anchor
 * before its last occurrence. Of what comes before the earliest of those anchors, only the pen matters.
 */
export class RepaintRun implements ActionHandler {
  hasSkipped = false;
  private readonly decoder = new Decoder(this);
  private readonly pen = new PenChange();
  private readonly needs: (Anchor | undefined)[] = [];
  /** Pieces that have been dropped leave holes, so that anchors keep their indexes. */
  private readonly pieces = new Map<number, Buffer>();
  private pieceCount = 0;
  private heldBytes = 0;
  /** Where the held output starts to be understood, and after a cut, where it starts. */
  private first: Anchor | undefined;
  private anchor: Anchor | undefined;
  private isBroken = false;
  private y = 0;
  /** An upper bound, unless `isExact`. */
  private x = 0;
  private isExact = true;
  private coversFromLeft = false;

  constructor(private readonly downstream: Downstream) {}

  /** Always takes the piece. Returns false if the run cannot go on, and must be ended. */
  add(piece: Buffer): boolean {
    this.pieces.set(this.pieceCount++, piece);
    this.heldBytes += piece.length;
    this.decoder.push(piece);
    if (this.heldBytes > MAX_HELD_BYTES) this.skip();
    return !this.isBroken && this.first !== undefined && this.heldBytes <= MAX_HELD_BYTES;
  }

  end(): void {
    this.skip();
    let offset = 0;
    if (this.hasSkipped && this.first) {
      this.downstream.push(Buffer.from(this.first.pen.spell({ forEngines: false })));
      offset = this.first.offset;
    }
    for (const piece of this.pieces.values()) {
      this.downstream.push(piece.subarray(offset));
      offset = 0;
    }
  }

  apply(action: Action): void {
    if (this.isBroken) return;
    const { cols, rows } = this.downstream;
    if (action.type === 'text') this.draw(action.end - action.start);
    else if (action.type === 'pen') this.pen.add(action.change);
    else if (action.type === 'character') this.character(action.value);
    else if (action.type === 'carriage-return') this.moveTo(0, this.y);
    else if (action.type === 'line-feed' && (!this.anchor || this.y < rows - 1)) {
      this.y++;
      this.coversFromLeft = this.x === 0;
      this.note(Effect.LineFeed, this.y);
    } else if (action.type === 'move-to') {
      const { start } = this.decoder.tokenizer;
      if (start >= 0) this.anchor = { piece: this.pieceCount - 1, offset: start, pen: this.pen.copy() };
      this.first ??= this.anchor;
      this.moveTo(Math.min(action.second, cols) - 1, Math.min(action.first, rows) - 1);
    } else if (action.type === 'forward') {
      this.x = Math.min(this.x + action.count, cols - 1);
      this.coversFromLeft = false;
    } else if (
      (action.type === 'erase-line' || action.type === 'erase-screen') &&
      action.value !== 1 &&
      !action.isSelective
    ) {
      this.erase(action.type === 'erase-screen', action.value === 2);
    } else if (action.type === 'private-mode' && action.value === 25 && this.decoder.isRegular) {
      this.note(Effect.CursorVisibility, 0);
    } else this.isBroken = !isAsciiAgain(action);
  }

  private character(codePoint: number): void {
    // The engines agree that Latin letters and box drawing take one column. Nothing else takes more than two.
    const isNarrow = codePoint < 0x300 || (codePoint >= 0x2500 && codePoint < 0x25a0);
    this.isExact &&= isNarrow;
    this.isBroken ||= isCombining(codePoint);
    this.draw(isNarrow ? 1 : 2);
  }

  private moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.isExact = true;
    this.coversFromLeft = x === 0;
  }

  private draw(columns: number): void {
    if (!this.anchor) return;
    this.x += columns;
    this.isBroken ||= this.x > this.downstream.cols;
    this.touchRow(this.isExact && this.x === this.downstream.cols && this.coversFromLeft);
    this.note(Effect.LastCharacter, 0);
  }

  private erase(isScreen: boolean, isWhole: boolean): void {
    const { x, y } = this;
    this.touchRow(isWhole || this.coversFromLeft);
    if (!isScreen) {
      this.note(isWhole ? Effect.EraseRow : x === 0 ? Effect.EraseRestFromLeft : Effect.EraseRest, y);
      return;
    }
    for (let row = isWhole ? 0 : y + 1; row < this.downstream.rows; row++) this.note(Effect.Cells, row);
    if (isWhole) this.note(Effect.EraseAll, 0);
    else this.note(x === 0 ? Effect.EraseBelowFromLeft : Effect.EraseBelow, y);
  }

  /** A change to a part of a row replaces nothing, so the earliest one is needed. */
  private touchRow(isCovered: boolean): void {
    if (isCovered || !this.needs[this.y * Effect.Count + Effect.Cells]) this.note(Effect.Cells, this.y);
  }

  private note(effect: Effect, row: number): void {
    if (this.anchor && !this.isBroken) this.needs[row * Effect.Count + effect] = this.anchor;
  }

  private skip(): void {
    const { first } = this;
    if (!first || !this.anchor) return;
    const cut = this.needs.reduce<Anchor>(
      (earliest, need) => (need && isBefore(need, earliest) ? need : earliest),
      this.anchor,
    );
    if (cut === first) return;
    // A run ends at once if its first piece has no anchor, so that is where the part that is not understood lies.
    if (!this.hasSkipped) this.downstream.push((this.pieces.get(0) as Buffer).subarray(0, first.offset));
    for (let index = first.piece; index < cut.piece; index++) {
      this.heldBytes -= (this.pieces.get(index) as Buffer).length;
      this.pieces.delete(index);
    }
    this.first = cut;
    this.hasSkipped = true;
  }
}

function isBefore(one: Anchor, other: Anchor): boolean {
  return one.piece < other.piece || (one.piece === other.piece && one.offset < other.offset);
}
