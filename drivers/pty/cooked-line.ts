/** A little under the 1,024 bytes of MAX_INPUT on macOS. */
const MAX_LINE_BYTES = 1000;
const END_OF_INPUT = Uint8Array.of(0x04);
/** After a line end, Ctrl+D, a signal or an erasure the line may be empty, and a Ctrl+D would then end the input. */
const MAY_EMPTY_LINE = [0x0a, 0x0d, 0x04, 0x03, 0x1a, 0x1c, 0x7f, 0x15, 0x17];

/**
 * Gets a long line through a terminal that reads lines. Once its queue is full, macOS drops all input, Enter included.
 * A Ctrl+D in the middle of a line hands what is there to the reader, and is not itself read.
 */
export class CookedLine {
  private length = 0;

  /** `put` returns how many bytes the terminal took. */
  constructor(private readonly put: (bytes: Uint8Array) => number) {}

  /** Returns how many of the bytes were taken. */
  write(bytes: Uint8Array, isCooked: boolean): number {
    if (!isCooked) {
      this.forget();
      return this.put(bytes);
    }
    if (this.length >= MAX_LINE_BYTES && !mayEmptyLine(bytes[0])) {
      if (this.put(END_OF_INPUT) === 0) return 0;
      this.forget();
    }
    const taken = this.put(bytes.subarray(0, Math.max(1, MAX_LINE_BYTES - this.length)));
    const end = bytes.subarray(0, taken).findLastIndex(mayEmptyLine);
    this.length = end < 0 ? this.length + taken : taken - end - 1;
    return taken;
  }

  /** For when the terminal's input is discarded. */
  forget(): void {
    this.length = 0;
  }
}

function mayEmptyLine(byte: number): boolean {
  return MAY_EMPTY_LINE.includes(byte);
}
