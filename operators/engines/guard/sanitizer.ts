import { asBuffer, isRequest, LF } from '../../bytes.js';
import type { Action, ActionHandler } from '../../escapes/actions.js';
import { Charsets } from '../../escapes/charsets.js';
import { isCombining } from '../../escapes/combining.js';
import { Decoder } from '../../escapes/decoder.js';
import type { Query } from '../../escapes/queries.js';
import { INITIAL_MODES } from '../../model/modes.js';
import type { Downstream } from '../../screen/fast-forward/downstream.js';
import type { Size } from '../../screen/geometry.js';
import type { Stage } from '../../stage.js';
import type { TerminalInput, TerminalRequest } from '../../terminal-input.js';
import { Drawing } from './drawing.js';
import type { GuardedInput } from './guarded-input.js';
import { ENGINE_MODES, Settings } from './settings.js';
import { isWithinLimits, spellEdit, spellQuery } from './spelling.js';

/** A libvterm cell holds six code points. */
const MAX_MARKS = 5;
/** Keeps the work that a few bytes can cause in proportion. */
const MAX_REPEAT = 2048;

/** The guard's state machine. Whatever is not listed here, or in `spelling.ts`, does not reach the engine. */
export class Sanitizer implements Stage<TerminalInput>, ActionHandler, Downstream {
  private readonly decoder = new Decoder(this);
  private readonly tokenizer = this.decoder.tokenizer;
  private readonly drawing = new Drawing();
  private readonly settings = new Settings();
  private charsets = new Charsets();
  private reportedModes = INITIAL_MODES;
  private lastCharacter = 0;
  private lastGlyph: number | undefined;
  private marksAllowed = 0;

  constructor(
    public size: Size,
    private readonly emit: (input: GuardedInput) => void,
  ) {}

  get scrollsPlainly(): boolean {
    return !this.tokenizer.insideSequence && this.settings.scrollsWholeScreen && this.charsets.isDefault;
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

  apply(action: Action): void {
    if (action.type === 'text') this.ascii(action.bytes, action.start, action.end);
    else if (action.type === 'character') this.character(action.value);
    else if (action.type === 'pen') {
      if (!this.keepToken()) this.drawing.add(action.change.spell({ forEngines: true }));
    } else if (action.type === 'bell') this.emit({ type: 'bell' });
    else if (action.type === 'copy') this.emit({ type: 'clipboard', text: action.text });
    else if (action.type === 'shift-charset' || action.type === 'shift-charset-once') {
      this.charsets.shift(action.value, action.type === 'shift-charset-once');
      // G2 and G3 are reached by an escape sequence, which closes the last character.
      if (action.value >= 2) this.marksAllowed = 0;
    } else if (action.type === 'title') {
      if (action.value !== 1) this.settings.set({ title: action.text });
      if (action.value !== 2) this.settings.set({ iconTitle: action.text });
    } else if (action.type === 'query' && !('value' in action.query) && action.query.kind !== 'checksum') {
      // A string, unlike a control sequence, leaves the last character open to marks.
      this.ask(action.query);
    } else if (action.type !== 'link' && action.type !== 'color') {
      this.marksAllowed = 0;
      if (action.type === 'line-feed' && action.value === LF) this.lastCharacter = 0;
      if (!isWithinLimits(action, this.size) || !this.keepToken())
        this.drawing.add(spellEdit(action, this.size) ?? this.configure(action));
    }
  }

  private ascii(bytes: Buffer, start: number, end: number): void {
    for (; start < end && !this.charsets.isPlain; start++) this.addGlyph(this.charsets.translate(bytes[start]));
    if (start === end) return;
    this.drawing.keep(start, end);
    this.noteGlyph(bytes[end - 1], this.drawing.length - 1);
  }

  private character(codePoint: number): void {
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

  private request(request: TerminalRequest): void {
    if (request.type === 'reset') {
      this.tokenizer.finish();
      this.reset();
      this.flush();
      return;
    }
    if (request.type === 'resize') {
      this.size = { cols: request.cols, rows: request.rows };
      this.marksAllowed = 0;
      this.settings.forgetScrollRegions();
    }
    this.emit(request);
  }

  /** Returns what the engine must be told. */
  private configure(action: Action): string {
    const { settings } = this;
    switch (action.type) {
      case 'mode':
        return settings.setAnsiMode(action.value, action.on);
      case 'private-mode':
        return this.setPrivateMode(action.value, action.on);
      case 'scroll-region':
        return settings.setScrollRegion(action.first, action.second, this.size.rows);
      case 'side-margins':
        return settings.hasSideMargins
          ? settings.setSideMargins(action.first, action.second, this.size.cols)
          : settings.saveOrRestoreCursor(true);
      case 'save-cursor':
      case 'restore-cursor':
        return settings.saveOrRestoreCursor(action.type === 'save-cursor');
      case 'cursor-style':
        return settings.setCursorStyle(action.value || 1);
      case 'protect':
        return `\x1b[${Math.min(action.value, 3)}"q`;
      case 'soft-reset':
        this.charsets = new Charsets();
        return settings.softReset();
    }
    if (action.type === 'designate-charset') this.charsets.designate(action.value, action.text);
    else if (action.type === 'repeat' && this.lastCharacter)
      this.addGlyph(this.lastCharacter, Math.min(action.count, MAX_REPEAT));
    else if (action.type === 'clear-scrollback') this.send({ type: action.type });
    else if (action.type === 'hard-reset') this.reset();
    else if (action.type === 'query') this.ask(action.query);
    return '';
  }

  private ask(query: Query): void {
    const spelled = spellQuery(query);
    if (query.kind === 'private-mode' && !ENGINE_MODES.includes(query.value)) {
      this.send({ type: 'reply', bytes: new TextEncoder().encode(this.settings.reportPrivateMode(query.value)) });
    } else if (spelled) this.send({ type: 'query', bytes: Buffer.from(spelled) });
  }

  private setPrivateMode(mode: number, on: boolean): string {
    if (mode === 2026 && on) this.send({ type: 'begin-update' });
    const forEngine = this.settings.setPrivateMode(mode, on);
    if (mode === 2026 && !on) this.send({ type: 'end-update' });
    return forEngine;
  }

  /** Passes on the current token unchanged, if it is regular and one piece of this chunk. */
  private keepToken(): boolean {
    const { start, end } = this.tokenizer;
    const isKept = start >= 0 && this.decoder.isRegular;
    if (isKept) this.drawing.keep(start, end);
    return isKept;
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
