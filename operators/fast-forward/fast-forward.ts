import { asBuffer, isRequest } from '../bytes.js';
import { RepaintRun } from '../engines/repaint-run.js';
import type { Stage } from '../stage.js';
import type { TerminalInput } from '../terminal-input.js';
import type { Downstream } from './downstream.js';
import { ScrollRun } from './scroll-run.js';

/** A run starts only between pieces, so large chunks are divided. */
const PIECE_BYTES = 16 * 1024;
const MAX_BACK_OFF_PIECES = 64;

/**
 * Skips output that nobody would see. It holds a run of output that only scrolls, or only repaints, until someone looks
 * or anything else arrives, and then passes on as much of it as matters. So a bell or a query is never late.
 */
export class FastForward implements Stage<TerminalInput> {
  private readonly scrolling: ScrollRun;
  private repainting: RepaintRun | undefined;
  /** Following a repaint costs time, so it is tried less and less often while it gains nothing. */
  private backOff = 0;
  private piecesToPass = 0;

  constructor(
    scrollback: number,
    private readonly downstream: Downstream & Stage<TerminalInput>,
  ) {
    this.scrolling = new ScrollRun(scrollback, downstream);
  }

  push(input: TerminalInput): void {
    if (isRequest(input)) {
      this.end();
      this.downstream.push(input);
      return;
    }
    const bytes = asBuffer(input);
    if (bytes.length <= PIECE_BYTES) this.pushPiece(bytes);
    else for (let at = 0; at < bytes.length; at += PIECE_BYTES) this.pushPiece(bytes.subarray(at, at + PIECE_BYTES));
  }

  end(): void {
    this.scrolling.end();
    this.endRepaint();
  }

  private pushPiece(piece: Buffer): void {
    if (!this.repainting) {
      if (this.scrolling.offer(piece)) return;
      if (this.piecesToPass-- > 0 || !this.downstream.overwritesPlainly) {
        this.downstream.push(piece);
        return;
      }
      this.repainting = new RepaintRun(this.downstream);
    }
    if (!this.repainting.add(piece)) this.endRepaint();
  }

  private endRepaint(): void {
    const run = this.repainting;
    if (!run) return;
    this.repainting = undefined;
    run.end();
    this.backOff = run.hasSkipped ? 0 : Math.min(this.backOff + 1, MAX_BACK_OFF_PIECES);
    this.piecesToPass = Math.max(0, this.backOff - 1);
  }
}
