/** Parameters past this many are ignored. */
const MAX_PARAMETERS = 128;
/** A larger parameter reads as this. */
const MAX_VALUE = 65_535;
const MISSING = -1;

/** A CSI sequence (ECMA-48, 5.4), built a byte at a time. One instance is reused, so read it before the next begins. */
export class ControlSequence {
  /** The private marker (`?`, `>`, `<` or `=`), or 0. */
  prefix = 0;
  intermediate = 0;
  final = 0;
  /** At least 1: a sequence without parameters has one that is missing. */
  count = 1;
  hasSubParameters = false;
  /** Set for a sequence that no terminal gives a meaning. */
  malformed = false;
  readonly values = new Int32Array(MAX_PARAMETERS + 1);
  /** 1 where a colon joins a parameter to the one before it. */
  readonly isSub = new Uint8Array(MAX_PARAMETERS + 1);

  begin(): void {
    this.prefix = this.intermediate = this.final = 0;
    this.count = 1;
    this.values[0] = MISSING;
    this.hasSubParameters = this.malformed = false;
  }

  /** Reads from `at` up to and including the final byte, or up to a byte that is not part of a sequence. */
  read(bytes: Uint8Array, at: number, end: number): number {
    const { values } = this;
    let value = values[this.count - 1];
    for (; at < end; at++) {
      const byte = bytes[at];
      if (byte >= 0x30 && byte <= 0x39) {
        value = value < 0 ? byte - 0x30 : Math.min(value * 10 + byte - 0x30, MAX_VALUE);
        if (this.intermediate) this.malformed = true;
      } else if (byte >= 0x40 && byte <= 0x7e) {
        this.final = byte;
        at++;
        break;
      } else if (byte === 0x3b || byte === 0x3a) {
        values[this.count - 1] = value;
        value = MISSING;
        this.nextParameter(byte === 0x3a);
      } else if (byte >= 0x3c && byte <= 0x3f) {
        if (this.prefix || this.intermediate || this.count > 1 || value !== MISSING) this.malformed = true;
        this.prefix = byte;
      } else if (byte >= 0x20 && byte <= 0x2f) {
        if (this.intermediate) this.malformed = true;
        this.intermediate = byte;
      } else {
        break;
      }
    }
    values[this.count - 1] = value;
    if (this.final && this.count > MAX_PARAMETERS) this.count = MAX_PARAMETERS;
    return at;
  }

  /** The parameter at `index`, or `fallback` when it is missing or 0. */
  get(index: number, fallback: number): number {
    return index < this.count && this.values[index] > 0 ? this.values[index] : fallback;
  }

  /** The marker, intermediate and final bytes, such as `?h` or `H`. */
  get name(): string {
    const final = String.fromCharCode(this.final);
    if (!this.prefix && !this.intermediate) return final;
    return String.fromCharCode(...[this.prefix, this.intermediate].filter(Boolean)) + final;
  }

  private nextParameter(isSub: boolean): void {
    if (this.intermediate) this.malformed = true;
    if (this.count <= MAX_PARAMETERS) this.count++;
    this.isSub[this.count - 1] = isSub ? 1 : 0;
    this.hasSubParameters ||= isSub;
  }
}
