/**
 * An ssh client takes a `~` at the start of a line for its escape character, and passes one on only if it is doubled.
 * So all input goes through here, and such a `~` gets one more for each of those clients.
 */
export class TildeGuard {
  /** How many clients lie between us and the shell that the input is for. */
  hops = 0;
  private lastByte = 0;

  protect(bytes: Buffer): Buffer {
    const before = String.fromCharCode(this.lastByte);
    this.lastByte = bytes.at(-1) ?? this.lastByte;
    if (this.hops === 0) return bytes;
    const text = (before + bytes.toString('latin1')).replace(/[\r\n]~/g, `$&${'~'.repeat(this.hops)}`);
    return Buffer.from(text.slice(1), 'latin1');
  }
}
