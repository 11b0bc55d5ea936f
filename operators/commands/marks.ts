import type { OperatorFunction } from 'rxjs';
import { asBuffer, BEL, ESC, isRequest } from '../bytes.js';
import { checkOptions } from '../options.js';
import { type Stage, stage } from '../stage.js';
import type { TerminalInput } from '../terminal-input.js';
import { MARK_PREFIXES, type Mark, parseMark } from './mark.js';

/** A mark that has not ended after this many bytes is given up, and is ordinary output. */
const MAX_MARK_BYTES = 64 * 1024;

const OSC = Buffer.from('\x1b]');
const BACKSLASH = 0x5c;

/** Every byte of the source is in exactly one event, in order. `offset` is where `bytes` start in the source. */
export type MarkEvent =
  | { readonly type: 'output'; readonly bytes: Uint8Array; readonly offset: number }
  | { readonly type: 'mark'; readonly bytes: Uint8Array; readonly offset: number; readonly mark: Mark };

export interface MarkOptions {
  /** When set, only OSC 633 marks that have it as a field count. All else is ordinary output. */
  readonly nonce?: string;
}

/**
 * Finds the marks of OSC 633 and OSC 133, and reports of the cwd, in any chunking. Output is passed on as views of the
 * source's chunks. Only bytes that may be the start of a mark wait for more.
 *
 * ```
 * source  --(a ESC]63)--(3;C BEL b)--|
 * marks   --a-----------(C, b)-------|
 * ```
 *
 * @example
 * bytes$.pipe(marks(), filter((event) => event.type === 'mark'));
 */
export function marks(options: MarkOptions = {}): OperatorFunction<TerminalInput, MarkEvent> {
  const { nonce } = checkOptions('marks()', options, ['nonce']);
  if (nonce !== undefined && !/^[!-:<-~]+$/.test(nonce)) {
    throw new RangeError(
      `A nonce must be printable ASCII without spaces or semicolons, but got ${JSON.stringify(nonce)}.`,
    );
  }
  return stage((emit) => new MarkScanner(nonce, emit));
}

class MarkScanner implements Stage<TerminalInput> {
  private readonly prefixes: readonly string[];
  private offset = 0;
  /** What may be a mark, from its ESC on, as one character per byte. */
  private candidate = '';
  private hasPrefix = false;
  private afterEscape = false;

  constructor(
    private readonly nonce: string | undefined,
    private readonly emit: (event: MarkEvent) => void,
  ) {
    this.prefixes = MARK_PREFIXES.slice(0, nonce === undefined ? undefined : 1).map((prefix) => `\x1b]${prefix}`);
  }

  push(chunk: TerminalInput): void {
    // A recording has resizes among its bytes.
    if (isRequest(chunk)) return;
    const bytes = asBuffer(chunk);
    const { length } = bytes;
    for (let at = 0; at < length; ) {
      if (this.candidate === '') {
        let start = bytes.indexOf(OSC, at);
        if (start < 0) start = bytes[length - 1] === ESC ? length - 1 : length;
        if (start > at) this.pass(start - at === length ? chunk : chunk.subarray(at, start));
        if (start < length) this.restart('\x1b');
        at = start + 1;
      } else {
        at = this.hasPrefix ? this.readContent(bytes, at) : this.readPrefix(bytes[at], at);
      }
    }
  }

  end(): void {
    this.giveUp();
  }

  private readPrefix(byte: number, at: number): number {
    const longer = this.candidate + String.fromCharCode(byte);
    if (!this.prefixes.some((prefix) => prefix.startsWith(longer))) {
      this.giveUp();
      return at;
    }
    this.candidate = longer;
    this.hasPrefix = this.prefixes.includes(longer);
    return at + 1;
  }

  private readContent(bytes: Buffer, at: number): number {
    if (this.afterEscape) {
      if (bytes[at] === BACKSLASH) {
        this.finish('\x1b\\');
        return at + 1;
      }
      // The ESC starts something else, which may be a real mark after a broken one.
      this.afterEscape = false;
      this.giveUp();
      this.restart('\x1b');
      return at;
    }
    const limit = Math.min(bytes.length, at + MAX_MARK_BYTES - this.candidate.length);
    let end = at;
    while (end < limit && bytes[end] !== BEL && bytes[end] !== ESC) end++;
    this.candidate += bytes.toString('latin1', at, end);
    if (this.candidate.length >= MAX_MARK_BYTES) this.giveUp();
    if (end === limit) return end;
    if (bytes[end] === BEL) this.finish('\x07');
    else this.afterEscape = true;
    return end + 1;
  }

  private finish(terminator: string): void {
    const mark = parseMark(this.candidate.slice(OSC.length), this.nonce);
    const bytes = Buffer.from(this.candidate + terminator, 'latin1');
    this.restart('');
    this.pass(bytes, mark);
  }

  private giveUp(): void {
    const held = this.candidate + (this.afterEscape ? '\x1b' : '');
    this.restart('');
    if (held) this.pass(Buffer.from(held, 'latin1'));
  }

  private restart(candidate: string): void {
    this.candidate = candidate;
    this.hasPrefix = this.afterEscape = false;
  }

  private pass(bytes: Uint8Array, mark?: Mark): void {
    const { offset } = this;
    this.offset += bytes.length;
    this.emit(mark ? { type: 'mark', bytes, offset, mark } : { type: 'output', bytes, offset });
  }
}
