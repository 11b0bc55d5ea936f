import { BEL, ESC, isContinuationByte } from '../bytes.js';
import { isClipboardString, MAX_CLIPBOARD_STRING_BYTES } from './clipboard.js';
import { ControlSequence } from './control-sequence.js';

/** The part of a title or other string past this many bytes is dropped. Text for the clipboard gets more room. */
const MAX_STRING_BYTES = 4096;

const CANCEL = 0x18;
const SUBSTITUTE = 0x1a;
const DELETE = 0x7f;
const REPLACEMENT = 0xfffd;
/** `ESC k` starts the name of a window in tmux and screen. */
const STRING_INTRODUCERS = new Set([...']PX^_k'].map((character) => character.charCodeAt(0)));

enum State {
  Ground,
  Utf8,
  Escape,
  Csi,
  String,
}

/** Receives whole tokens. While it does, the tokenizer's `start` and `end` say where the token is in the chunk. */
export interface TokenHandler {
  /** A run of printable ASCII. */
  ascii(bytes: Buffer, start: number, end: number): void;
  /** Any other printable character. Invalid UTF-8 arrives as U+FFFD, and C1 controls do not arrive. */
  character(codePoint: number): void;
  control(byte: number): void;
  /** The intermediate and final bytes, such as `(B` or `7`. */
  escape(name: string): void;
  csi(sequence: ControlSequence): void;
  /** An OSC (`]`), DCS (`P`) or other string. One that is never terminated does not arrive. */
  string(introducer: string, content: string, endsWithBell: boolean): void;
}

/** A faster way through the commonest tokens. */
export interface TokenShortcut {
  /** Handles whole tokens from `at` on, and returns where the first one starts that it has left to the tokenizer. */
  take(bytes: Buffer, at: number): number;
}

/** Cuts a terminal's byte stream into tokens, after ECMA-48. Any chunking gives the same tokens, but for ASCII runs. */
export class Tokenizer {
  /** Negative when the token is not one piece of the current chunk, exactly as it was sent. */
  start = -1;
  end = 0;
  private state = State.Ground;
  private readonly sequence = new ControlSequence();
  private intermediates = '';
  private introducer = '';
  private content: number[] = [];
  private codePoint = 0;
  private missingBytes = 0;
  private lowestNext = 0;
  private highestNext = 0;

  constructor(private readonly handler: TokenHandler) {}

  get insideSequence(): boolean {
    return this.state !== State.Ground && this.state !== State.Utf8;
  }

  push(bytes: Buffer, shortcut?: TokenShortcut): void {
    this.start = -1;
    for (let at = 0; at < bytes.length; ) {
      if (this.state === State.Ground) {
        if (shortcut) at = shortcut.take(bytes, at);
        if (at < bytes.length) at = this.readGround(bytes, at);
      } else if (this.state === State.Csi) at = this.readCsi(bytes, at);
      else if (this.state === State.Utf8) at = this.readContinuation(bytes[at], at);
      else if (this.state === State.Escape) at = this.readEscape(bytes[at], at);
      else at = this.readString(bytes, at);
    }
  }

  /** Gives up the token in progress. A character that was cut off becomes U+FFFD. */
  finish(): void {
    this.start = -1;
    if (this.state === State.Utf8) this.handler.character(REPLACEMENT);
    this.state = State.Ground;
    this.introducer = '';
  }

  private readGround(bytes: Buffer, at: number): number {
    const { length } = bytes;
    const byte = bytes[at];
    let end = at + 1;
    this.start = at;
    if (byte >= 0x20 && byte < DELETE) {
      while (end < length && bytes[end] >= 0x20 && bytes[end] < DELETE) end++;
      this.end = end;
      this.handler.ascii(bytes, at, end);
    } else if (byte === ESC && end < length && bytes[end] === 0x5b) {
      this.beginCsi();
      return this.readCsi(bytes, end + 1);
    } else if (
      byte > 0xe0 &&
      byte < 0xed &&
      end + 1 < length &&
      isContinuationByte(bytes[end]) &&
      isContinuationByte(bytes[end + 1])
    ) {
      // Box drawing, symbols and most of CJK, in one step. After these first bytes, no pair is ill-formed.
      this.end = at + 3;
      this.handler.character(((byte & 0x0f) << 12) | ((bytes[end] & 0x3f) << 6) | (bytes[end + 1] & 0x3f));
      return at + 3;
    } else if (byte > DELETE) {
      this.beginCharacter(byte);
    } else {
      this.readControl(byte, at);
    }
    return end;
  }

  /** A control inside a sequence takes effect, and the sequence goes on. */
  private readControl(byte: number, at: number): void {
    this.start = at;
    if (byte === ESC) {
      this.state = State.Escape;
      this.intermediates = '';
      return;
    }
    this.end = at + 1;
    if (byte === CANCEL || byte === SUBSTITUTE) this.state = State.Ground;
    else if (byte !== DELETE) this.handler.control(byte);
    this.start = -1;
  }

  private beginCharacter(byte: number): void {
    if (byte < 0xc2 || byte > 0xf4) {
      this.start = -1;
      this.handler.character(REPLACEMENT);
      return;
    }
    this.state = State.Utf8;
    this.missingBytes = Math.clz32(~byte << 24) - 1;
    this.codePoint = byte & (0x3f >> this.missingBytes);
    // The second byte is what rules out overlong forms, surrogates and values past U+10FFFF (Unicode, table 3-7).
    this.lowestNext = byte === 0xe0 ? 0xa0 : byte === 0xf0 ? 0x90 : 0x80;
    this.highestNext = byte === 0xed ? 0x9f : byte === 0xf4 ? 0x8f : 0xbf;
  }

  private readContinuation(byte: number, at: number): number {
    if (!isContinuationByte(byte) || byte < this.lowestNext || byte > this.highestNext) {
      this.finish();
      return at;
    }
    this.codePoint = (this.codePoint << 6) | (byte & 0x3f);
    this.lowestNext = 0x80;
    this.highestNext = 0xbf;
    if (--this.missingBytes === 0) {
      this.state = State.Ground;
      this.end = at + 1;
      if (this.codePoint >= 0xa0) this.handler.character(this.codePoint);
    }
    return at + 1;
  }

  private readEscape(byte: number, at: number): number {
    const { introducer } = this;
    this.introducer = '';
    if (byte < 0x20 || byte >= DELETE) return this.interruptSequence(byte, at);
    if (byte < 0x30) {
      this.intermediates = (this.intermediates + String.fromCharCode(byte)).slice(0, 2);
    } else if (this.intermediates === '' && byte === 0x5b) {
      this.beginCsi();
    } else if (this.intermediates === '' && STRING_INTRODUCERS.has(byte)) {
      this.state = State.String;
      this.introducer = String.fromCharCode(byte);
      this.content = [];
    } else if (introducer && byte === 0x5c) {
      this.endString(introducer, false);
    } else {
      this.state = State.Ground;
      this.start = -1;
      this.handler.escape(this.intermediates + String.fromCharCode(byte));
    }
    return at + 1;
  }

  private beginCsi(): void {
    this.state = State.Csi;
    this.sequence.begin();
  }

  private readCsi(bytes: Buffer, at: number): number {
    const { sequence } = this;
    const end = sequence.read(bytes, at, bytes.length);
    if (!sequence.final) return end < bytes.length ? this.interruptSequence(bytes[end], end) : end;
    this.state = State.Ground;
    this.end = end;
    if (!sequence.malformed) this.handler.csi(sequence);
    return end;
  }

  private interruptSequence(byte: number, at: number): number {
    if (byte > DELETE) {
      this.state = State.Ground;
      return at;
    }
    this.readControl(byte, at);
    return at + 1;
  }

  private readString(bytes: Buffer, at: number): number {
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte >= 0x20) {
        if (byte !== DELETE && this.hasRoomInString) this.content.push(byte);
      } else if (byte === BEL) {
        this.endString(this.introducer, true);
        return at + 1;
      } else if (byte === ESC || byte === CANCEL || byte === SUBSTITUTE) {
        if (byte !== ESC) this.introducer = '';
        this.readControl(byte, at);
        return at + 1;
      }
    }
    return at;
  }

  private get hasRoomInString(): boolean {
    const { length } = this.content;
    return (
      length < MAX_STRING_BYTES ||
      (length < MAX_CLIPBOARD_STRING_BYTES && isClipboardString(this.introducer, this.content))
    );
  }

  private endString(introducer: string, endsWithBell: boolean): void {
    this.state = State.Ground;
    this.introducer = '';
    const content = Buffer.from(this.content).toString();
    this.content = [];
    this.handler.string(introducer, content, endsWithBell);
  }
}
