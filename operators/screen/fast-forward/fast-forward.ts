import { asBuffer, isRequest } from '../../bytes.js';
import type { Stage } from '../../stage.js';
import type { TerminalInput } from '../../terminal-input.js';
import type { ScrollRun } from './scroll-run.js';

/** A run starts only between pieces, so large chunks are divided. */
const PIECE_BYTES = 16 * 1024;

/**
 * Skips output that nobody would see. It holds a run of output that only scrolls until someone looks or anything else
 * arrives, and then passes on as much of it as matters. So a bell or a query is never late.
 */
export class FastForward implements Stage<TerminalInput> {
  constructor(
    private readonly scrolling: ScrollRun,
    private readonly downstream: Stage<TerminalInput>,
  ) {}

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
  }

  private pushPiece(piece: Buffer): void {
    if (!this.scrolling.offer(piece)) this.downstream.push(piece);
  }
}
