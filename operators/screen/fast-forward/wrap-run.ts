import { asBuffer, isRequest } from '../../bytes.js';
import type { Stage } from '../../stage.js';
import type { TerminalInput } from '../../terminal-input.js';
import type { Downstream } from './downstream.js';

/** What is held must be drawn at the next look, so a scrollback that needs more than this gets no skipping. */
const MAX_NEEDED_BYTES = 1024 * 1024;

/**
 * Holds a line that goes on and on, and drops rows of it that would scroll away unseen.
 *
 * Printable ASCII takes a column for each byte, so leaving out whole rows of it moves nothing that follows. Enough stays
 * to bring the cursor to the bottom, and then to fill the screen and the scrollback. The first row is always passed on,
 * since that is what shows if autowrap is off.
 */
export class WrapRun implements Stage<TerminalInput> {
  private held: Buffer[] = [];
  private heldBytes = 0;
  private hasPassedFirstRow = false;

  constructor(
    private readonly scrollback: number,
    private readonly downstream: Downstream & Stage<TerminalInput>,
  ) {}

  push(input: TerminalInput): void {
    const { cols, rows } = this.downstream.size;
    const needed = (this.scrollback + 2 * rows + 1) * cols;
    if (isRequest(input) || needed > MAX_NEEDED_BYTES || !this.fillsRow(input)) {
      this.hasPassedFirstRow = false;
      this.heldBytes = 0;
      if (this.held.length > 0) for (const bytes of this.held.splice(0)) this.downstream.push(bytes);
      this.downstream.push(input);
    } else if (!this.hasPassedFirstRow) {
      this.hasPassedFirstRow = true;
      this.downstream.push(input);
    } else {
      this.held.push(asBuffer(input));
      this.heldBytes += input.length;
      if (this.heldBytes >= 2 * needed) this.drop(Math.floor((this.heldBytes - needed) / cols) * cols);
    }
  }

  private fillsRow(bytes: Uint8Array): boolean {
    return bytes.length >= this.downstream.size.cols && isPrintableAscii(bytes) && this.downstream.scrollsPlainly;
  }

  private drop(count: number): void {
    this.heldBytes -= count;
    let whole = 0;
    while (count >= this.held[whole].length) count -= this.held[whole++].length;
    this.held = [this.held[whole].subarray(count), ...this.held.slice(whole + 1)];
  }
}

function isPrintableAscii(bytes: Uint8Array): boolean {
  for (let at = 0; at < bytes.length; at++) if (bytes[at] < 0x20 || bytes[at] > 0x7e) return false;
  return true;
}
