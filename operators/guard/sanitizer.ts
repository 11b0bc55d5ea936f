import { asBuffer, BEL, BS, CR, isRequest, LF } from '../bytes.js';
import { Charsets } from '../escapes/charsets.js';
import { isCombining } from '../escapes/combining.js';
import type { ControlSequence } from '../escapes/control-sequence.js';
import { PenChange } from '../escapes/pen.js';
import { type TokenHandler, Tokenizer } from '../escapes/tokenizer.js';
import type { Downstream } from '../fast-forward/downstream.js';
import type { Stage } from '../stage.js';
import { INITIAL_MODES } from '../terminal/modes.js';
import { Drawing } from './drawing.js';
import type { GuardedInput, TerminalInput, TerminalRequest } from './messages.js';
import { ENGINE_MODES, Settings } from './settings.js';

/** A libvterm cell holds six code points. */
const MAX_MARKS = 5;
/** Keeps the work that a few bytes can cause in proportion. */
const MAX_REPEAT = 2048;
const SGR = 0x6d;
/** IND, NEL, HTS, RI and DECALN. */
const PLAIN_ESCAPES = new Set(['D', 'E', 'H', 'M', '#8']);

/** The guard's state machine. Whatever is not listed here does not reach the engine. */
export class Sanitizer implements Stage<TerminalInput>, TokenHandler, Downstream {
  private readonly tokenizer = new Tokenizer(this);
  private readonly drawing = new Drawing();
  private readonly settings = new Settings();
  private readonly pen = new PenChange();
  private charsets = new Charsets();
  private reportedModes = INITIAL_MODES;
  private lastCharacter = 0;
  private lastGlyph: number | undefined;
  private marksAllowed = 0;

  constructor(
    public cols: number,
    public rows: number,
    private readonly emit: (input: GuardedInput) => void,
  ) {}

  get scrollsPlainly(): boolean {
    return !this.tokenizer.insideSequence && this.settings.scrollsWholeScreen && this.charsets.isDefault;
  }

  get overwritesPlainly(): boolean {
    return this.scrollsPlainly && this.settings.overwritesCells;
  }

  push(input: TerminalInput): void {
    if (isRequest(input)) {
      this.request(input);
      return;
    }
    const bytes = asBuffer(input);
    this.drawing.readFrom(bytes);
    this.tokenizer.push(bytes);
    this.flush();
  }

  ascii(bytes: Buffer, start: number, end: number): void {
    for (; start < end && !this.charsets.isPlain; start++) this.addGlyph(this.charsets.translate(bytes[start]));
    if (start === end) return;
    this.drawing.keep(start, end);
    this.noteGlyph(bytes[end - 1], this.drawing.length - 1);
  }

  character(codePoint: number): void {
    const { start, end } = this.tokenizer;
    if (isCombining(codePoint)) {
      // Without a base, each engine does something else with a mark, and the chunking matters.
      if (this.marksAllowed === 0) return;
      this.send({ type: 'combine', mark: String.fromCodePoint(codePoint) });
      this.marksAllowed--;
    } else if (start < 0) {
      this.addGlyph(codePoint);
    } else {
      this.noteGlyph(codePoint, this.drawing.length);
      this.drawing.keep(start, end);
    }
  }

  control(byte: number): void {
    if (byte === BEL) {
      this.emit({ type: 'bell' });
    } else if (byte >= BS && byte <= CR) {
      this.drawing.keep(this.tokenizer.start, this.tokenizer.end);
      this.marksAllowed = 0;
      if (byte === LF) this.lastCharacter = 0;
    } else {
      this.charsets.control(byte);
    }
  }

  escape(name: string): void {
    this.marksAllowed = 0;
    if (PLAIN_ESCAPES.has(name)) this.drawing.add(`\x1b${name}`);
    else if (name === '7' || name === '8') this.drawing.add(this.settings.saveOrRestoreCursor(name === '7'));
    else if (name === '=' || name === '>') this.settings.set({ applicationKeypad: name === '=' });
    else if (name === 'c') this.reset();
    else this.charsets.escape(name);
  }

  csi(sequence: ControlSequence): void {
    if (sequence.final === SGR && !sequence.prefix && !sequence.intermediate) {
      this.pen.clear();
      if (!this.pen.apply(sequence) || !this.keepToken()) this.drawing.add(this.pen.toString());
      return;
    }
    this.marksAllowed = 0;
    const { name } = sequence;
    if (!this.edit(name, sequence) && !this.configure(name, sequence)) this.ask(name, sequence);
  }

  string(introducer: string, content: string): void {
    if (introducer === 'P' && /^\$q[ -~]{0,3}$/.test(content)) this.query(`\x1bP${content}\x1b\\`);
    if (introducer !== ']') return;
    if (/^[02];/.test(content)) this.settings.set({ title: content.slice(2) });
    if (/^[01];/.test(content)) this.settings.set({ iconTitle: content.slice(2) });
  }

  private request(request: TerminalRequest): void {
    if (request.type === 'reset') {
      this.tokenizer.finish();
      this.reset();
      this.flush();
      return;
    }
    if (request.type === 'resize') {
      this.cols = request.cols;
      this.rows = request.rows;
      this.marksAllowed = 0;
      this.settings.forgetScrollRegions();
    }
    this.emit(request);
  }

  /** Moves the cursor or changes cells. */
  private edit(name: string, sequence: ControlSequence): boolean {
    const { cols, rows } = this;
    switch (name) {
      case 'H':
      case 'f': {
        const isSafe = sequence.count <= 2 && sequence.get(0, 1) <= rows && sequence.get(1, 1) <= cols;
        if (isSafe && !sequence.hasSubParameters && this.keepToken()) return true;
        this.drawing.add(`\x1b[${Math.min(sequence.get(0, 1), rows)};${Math.min(sequence.get(1, 1), cols)}H`);
        return true;
      }
      case 'K':
      case 'J':
      case '?K':
      case '?J':
        if (sequence.get(0, 0) <= 2) this.passOne(name, sequence, 2);
        else if (name === 'J' && sequence.get(0, 0) === 3) this.send({ type: 'clear-scrollback' });
        return true;
      case 'A':
      case 'B':
      case 'E':
      case 'F':
      case 'd':
      case 'e':
      case 'L':
      case 'M':
      case 'T':
        return this.passOne(name, sequence, rows);
      case 'C':
      case 'D':
      case 'G':
      case '`':
      case 'a':
      case 'I':
      case 'Z':
      case '@':
      case 'P':
      case 'X':
      case "'}":
      case "'~":
        return this.passOne(name, sequence, cols);
      case 'g':
        return this.passOne(name, sequence, 6);
      case 'j':
      case 'k':
        // xterm.js lacks these two synonyms.
        this.drawing.add(`\x1b[${Math.min(sequence.get(0, 1), Math.max(cols, rows))}${name === 'j' ? 'D' : 'A'}`);
        return true;
      case 'S':
        // One row at a time, or libvterm would not say which of them were wrapped.
        this.drawing.add('\x1b[S'.repeat(Math.min(sequence.get(0, 1), rows)));
        return true;
      case 'b':
        if (this.lastCharacter) this.addGlyph(this.lastCharacter, Math.min(sequence.get(0, 1), MAX_REPEAT));
        return true;
      default:
        return false;
    }
  }

  private configure(name: string, sequence: ControlSequence): boolean {
    const { settings, drawing } = this;
    switch (name) {
      case 'h':
      case 'l':
      case '?h':
      case '?l':
        for (let index = 0; index < sequence.count; index++) this.setMode(name, sequence.get(index, 0));
        return true;
      case 'r':
        drawing.add(settings.setScrollRegion(sequence, this.rows));
        return true;
      case 's':
        drawing.add(
          settings.hasSideMargins ? settings.setSideMargins(sequence, this.cols) : settings.saveOrRestoreCursor(true),
        );
        return true;
      case 'u':
        drawing.add(settings.saveOrRestoreCursor(false));
        return true;
      case ' q':
        drawing.add(settings.setCursorStyle(sequence.get(0, 1)));
        return true;
      case '"q':
        settings.mayHaveProtectedCells = true;
        return this.passOne(name, sequence, 3);
      case '!p':
        this.charsets = new Charsets();
        drawing.add(settings.softReset());
        return true;
      default:
        return false;
    }
  }

  private ask(name: string, sequence: ControlSequence): void {
    const value = sequence.get(0, 0);
    if (name === '?$p' && !ENGINE_MODES.includes(value)) {
      this.send({ type: 'reply', bytes: new TextEncoder().encode(this.settings.reportPrivateMode(value)) });
    } else if (['c', '>c', 'n', '?n', '>q', '?$p'].includes(name)) {
      this.query(spell(name, value));
    }
  }

  private setMode(name: string, mode: number): void {
    const on = name.endsWith('h');
    if (name[0] !== '?') {
      this.drawing.add(this.settings.setAnsiMode(mode, on));
      return;
    }
    if (mode === 2026 && on) this.send({ type: 'begin-update' });
    this.drawing.add(this.settings.setPrivateMode(mode, on));
    if (mode === 2026 && !on) this.send({ type: 'end-update' });
  }

  /** Passes on a sequence of one parameter, which is at most `limit`. */
  private passOne(name: string, sequence: ControlSequence, limit: number): true {
    const value = sequence.get(0, 0);
    if (sequence.count > 1 || value > limit || !this.keepToken()) this.drawing.add(spell(name, Math.min(value, limit)));
    return true;
  }

  /** Passes on the current token unchanged, if it is one piece of this chunk. */
  private keepToken(): boolean {
    const { start, end } = this.tokenizer;
    if (start >= 0) this.drawing.keep(start, end);
    return start >= 0;
  }

  private addGlyph(codePoint: number, times = 1): void {
    const character = String.fromCodePoint(codePoint);
    this.drawing.add(character.repeat(times));
    this.noteGlyph(codePoint, this.drawing.length - Buffer.byteLength(character));
  }

  private noteGlyph(codePoint: number, offset: number): void {
    this.lastCharacter = codePoint;
    this.lastGlyph = offset;
    this.marksAllowed = MAX_MARKS;
  }

  private reset(): void {
    this.send({ type: 'reset' });
    this.settings.hardReset();
    this.charsets = new Charsets();
    this.lastCharacter = this.marksAllowed = 0;
  }

  private query(sequence: string): void {
    this.send({ type: 'query', bytes: Buffer.from(sequence) });
  }

  private send(input: GuardedInput): void {
    this.flush();
    this.emit(input);
  }

  private flush(): void {
    const lastGlyph = this.marksAllowed > 0 ? this.lastGlyph : undefined;
    this.lastGlyph = undefined;
    if (this.drawing.length > 0) this.emit({ type: 'draw', bytes: this.drawing.take(), lastGlyph });
    if (this.settings.modes === this.reportedModes) return;
    this.reportedModes = Object.freeze(this.settings.modes);
    this.emit({ type: 'modes', modes: this.reportedModes });
  }
}

function spell(name: string, value: number): string {
  const prefixLength = name[0] === '?' || name[0] === '>' ? 1 : 0;
  return `\x1b[${name.slice(0, prefixLength)}${value}${name.slice(prefixLength)}`;
}
