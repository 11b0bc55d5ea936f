import { codesOfFlags, DIRECT, INDEXED } from '../escapes/pen.js';

const ESC = 0x1b;
const SEMICOLON = 0x3b;
/** The longest that one call adds, besides text. */
const RESERVE = 80;

const spelledFlags: (Buffer | undefined)[] = [];

/** The bytes that draw one line. They are written here alone, so an engine never gets a byte that a program chose but text. */
export class Strokes {
  bytes: Buffer = Buffer.allocUnsafe(256);
  length = 0;

  text(source: Buffer, start: number, end: number): void {
    this.reserve(end - start);
    const { bytes } = this;
    let at = this.length;
    if (end - start > 160) at += source.copy(bytes, at, start, end);
    else while (start < end) bytes[at++] = source[start++];
    this.length = at;
  }

  codePoint(point: number): void {
    this.reserve(0);
    const { bytes } = this;
    const tail = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    bytes[this.length++] = tail === 0 ? point : (0xff80 >> tail) | (point >> (6 * tail));
    for (let shift = 6 * tail - 6; shift >= 0; shift -= 6) bytes[this.length++] = 0x80 | ((point >> shift) & 0x3f);
  }

  /** A CSI sequence of one parameter. */
  sequence(count: number, final: number): void {
    this.begin();
    this.number(count);
    this.bytes[this.length++] = final;
  }

  /** Sets the whole pen. libvterm takes 16 parameters, so direct colours get a sequence of their own. */
  pen(flags: number, fg: number, bg: number): void {
    this.begin();
    if (flags !== 0) {
      spelledFlags[flags] ??= Buffer.from(`;${codesOfFlags(flags).join(';')}`);
      const spelled = spelledFlags[flags] as Buffer;
      for (let index = 0; index < spelled.length; index++) this.bytes[this.length++] = spelled[index];
    }
    if (fg !== 0) {
      this.bytes[this.length++] = SEMICOLON;
      this.color(38, fg);
    }
    this.bytes[this.length++] = 0x6d;
    if (bg === 0) return;
    this.begin();
    this.color(48, bg);
    this.bytes[this.length++] = 0x6d;
  }

  private color(introducer: number, color: number): void {
    this.number(introducer);
    this.parameter(color & INDEXED ? 5 : 2);
    if (color & DIRECT) {
      this.parameter((color >> 16) & 255);
      this.parameter((color >> 8) & 255);
    }
    this.parameter(color & 255);
  }

  private begin(): void {
    this.reserve(0);
    this.bytes[this.length++] = ESC;
    this.bytes[this.length++] = 0x5b;
  }

  private parameter(value: number): void {
    this.bytes[this.length++] = SEMICOLON;
    this.number(value);
  }

  private number(value: number): void {
    const { bytes } = this;
    if (value >= 1000) bytes[this.length++] = 0x30 + ((value / 1000) | 0);
    if (value >= 100) bytes[this.length++] = 0x30 + (((value / 100) | 0) % 10);
    if (value >= 10) bytes[this.length++] = 0x30 + (((value / 10) | 0) % 10);
    bytes[this.length++] = 0x30 + (value % 10);
  }

  private reserve(count: number): void {
    if (this.length + count + RESERVE <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.length + count + RESERVE));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }
}
