// The one place that says what a sequence means. It follows ECMA-48 (5th edition, section 8.3), xterm's "Control
// Sequences" for what DEC and xterm added, kitty's keyboard protocol, and the OSC 8 proposal for links.
import { BEL, BS, CR, LF, SHIFT_IN, SHIFT_OUT, TAB } from '../bytes.js';
import type { Action, ActionHandler, BareType, CountedType, SelectorType } from './actions.js';
import { copiedText } from './clipboard.js';
import { type ColorRequest, colorRequests } from './colors.js';
import type { ControlSequence } from './control-sequence.js';
import { PenChange } from './pen.js';
import { type Query, queryOfSequence, queryOfString } from './queries.js';
import { type Rectangle, rectangleAt } from './rectangle.js';
import { type TokenHandler, Tokenizer, type TokenShortcut } from './tokenizer.js';

/** By the sequence's name. Where two mean the same, the first is the usual one. */
export const COUNTED: Readonly<Partial<Record<string, CountedType>>> = {
  A: 'up',
  B: 'down',
  C: 'forward',
  D: 'back',
  E: 'lines-down',
  F: 'lines-up',
  G: 'to-column',
  '`': 'to-column',
  d: 'to-row',
  a: 'by-columns',
  e: 'by-rows',
  j: 'back',
  k: 'up',
  I: 'tab',
  Z: 'back-tab',
  '@': 'insert-characters',
  P: 'delete-characters',
  X: 'erase-characters',
  L: 'insert-lines',
  M: 'delete-lines',
  "'}": 'insert-columns',
  "'~": 'delete-columns',
  S: 'scroll-up',
  T: 'scroll-down',
  ' @': 'scroll-left',
  ' A': 'scroll-right',
  b: 'repeat',
};
export const ESCAPES: Readonly<Partial<Record<string, BareType>>> = {
  D: 'index',
  E: 'next-line',
  H: 'set-tab',
  M: 'reverse-index',
  6: 'back-index',
  7: 'save-cursor',
  8: 'restore-cursor',
  9: 'forward-index',
  '#8': 'alignment-test',
  c: 'hard-reset',
};
const SELECTORS: Partial<Record<string, SelectorType>> = {
  g: 'clear-tabs',
  ' q': 'cursor-style',
  '"q': 'protect',
  '>u': 'push-key-flags',
  '<u': 'pop-key-flags',
};
const COUNTED_BY_BYTE = Array.from({ length: 0x7f }, (_, final) => COUNTED[String.fromCharCode(final)]);
const [SGR, CUP, EL, HPB, VPB, SM, RM, DEC_PRIVATE] = [...'mHKjkhl?'].map((byte) => byte.charCodeAt(0));
const APPLICATION_KEYPAD = 66;

/** Turns a terminal's byte stream into actions. One object stands for each of them in turn, so nothing is allocated. */
export class Decoder implements TokenHandler {
  /** While an action is handled, this says where its bytes are in the chunk. */
  readonly tokenizer = new Tokenizer(this);
  /** Whether the action's sequence was written in a way that every engine knows. */
  isRegular = true;
  private readonly action = {
    type: 'ignored' as Action['type'],
    bytes: Buffer.alloc(0) as Buffer,
    start: 0,
    end: 0,
    value: 0,
    count: 0,
    first: 0,
    second: 0,
    on: false,
    isSelective: false,
    text: '',
    change: new PenChange(),
    slot: 0 as ColorRequest['slot'],
    rectangle: undefined as Rectangle | undefined,
    query: undefined as Query | undefined,
  };

  constructor(private readonly handler: ActionHandler) {}

  push(bytes: Buffer, shortcut?: TokenShortcut): void {
    this.tokenizer.push(bytes, shortcut);
  }

  ascii(bytes: Buffer, start: number, end: number): void {
    const { action } = this;
    action.bytes = bytes;
    action.start = start;
    action.end = end;
    this.send('text');
  }

  character(codePoint: number): void {
    this.send('character', codePoint);
  }

  control(byte: number): void {
    this.isRegular = true;
    if (byte === CR) this.send('carriage-return');
    else if (byte >= LF && byte < CR) this.send('line-feed', byte);
    else if (byte === TAB) this.sendCounted('tab', 1);
    else if (byte === BS) this.send('backspace');
    else if (byte === BEL) this.send('bell');
    else if (byte === SHIFT_OUT || byte === SHIFT_IN) this.send('shift-charset', byte === SHIFT_OUT ? 1 : 0);
  }

  escape(name: string): void {
    const set = '()*+'.indexOf(name[0]);
    if (set >= 0) this.sendText('designate-charset', set, name.slice(1));
    else if (name === 'n' || name === 'o') this.send('shift-charset', name === 'n' ? 2 : 3);
    else if (name === 'N' || name === 'O') this.send('shift-charset-once', name === 'N' ? 2 : 3);
    else if (name === '=' || name === '>') this.sendMode('private-mode', APPLICATION_KEYPAD, name === '=');
    else if (name === 'Z') this.ask({ kind: 'identity', value: 0 });
    else this.send(ESCAPES[name] ?? 'ignored');
  }

  csi(sequence: ControlSequence): void {
    const { final } = sequence;
    this.isRegular = sequence.count === 1 && final !== HPB && final !== VPB;
    if ((final === SM || final === RM) && !sequence.intermediate) this.setModes(sequence);
    else if (sequence.prefix || sequence.intermediate) this.rareCsi(sequence);
    else if (final === SGR) {
      const { change } = this.action;
      change.clear();
      this.isRegular = change.apply(sequence);
      this.send('pen');
    } else if (final === CUP) this.moveTo(sequence);
    else if (final === EL) this.erase('erase-line', sequence);
    else {
      const type = COUNTED_BY_BYTE[final];
      if (type) this.sendCounted(type, sequence.get(0, 1));
      else this.rareCsi(sequence);
    }
  }

  string(introducer: string, content: string, endsWithBell: boolean): void {
    const query = queryOfString(introducer, content);
    if (query) this.ask(query);
    if (introducer !== ']') return;
    if (/^[012];/.test(content)) this.sendText('title', Number(content[0]), content.slice(2));
    const copied = copiedText(content);
    if (copied !== undefined) this.sendText('copy', 0, copied);
    const link = /^8;[^;]*;(.*)$/s.exec(content);
    if (link) this.sendText('link', 0, link[1]);
    for (const request of colorRequests(content)) this.color(request, endsWithBell);
  }

  private color(request: ColorRequest, endsWithBell: boolean): void {
    this.action.slot = request.slot;
    if (request.kind === 'ask') this.ask({ kind: 'color', slot: request.slot, endsWithBell });
    else this.sendText('color', 0, request.kind === 'set' ? request.color : '');
  }

  private rareCsi(sequence: ControlSequence): void {
    const { name } = sequence;
    const value = sequence.get(0, 0);
    if (name === '?s' || name === '?r') {
      for (let index = 0; index < sequence.count; index++)
        this.send(name === '?s' ? 'save-mode' : 'restore-mode', sequence.get(index, 0));
    } else if (name === '$x' || name === '$z' || name === '${') {
      this.action.rectangle = rectangleAt(sequence, name === '$x' ? 1 : 0);
      this.action.isSelective = name === '${';
      this.send(name === '$x' ? 'fill-rectangle' : 'erase-rectangle', value);
    } else if (name === 'f') this.moveTo(sequence);
    else if (name === 'J' && value === 3) this.send('clear-scrollback');
    else if (name === 'J' || name === '?J') this.erase('erase-screen', sequence);
    else if (name === '?K') this.erase('erase-line', sequence);
    else if (name === 'r' || name === 's')
      this.sendPair(name === 'r' ? 'scroll-region' : 'side-margins', sequence.get(0, 1), sequence.get(1, 0));
    else if (name === 'u') this.send('restore-cursor');
    else if (name === '!p') this.send('soft-reset');
    else if (name === '=u') this.sendPair('set-key-flags', value, sequence.get(1, 1));
    else if (name === '>m' && (value === 4 || sequence.values[0] < 0))
      this.send('modify-other-keys', sequence.get(1, 0));
    else if (name === '>n' && value === 4) this.send('modify-other-keys', 0);
    else if (name === 't' && (value === 22 || value === 23))
      this.send(value === 22 ? 'push-title' : 'pop-title', sequence.get(1, 0));
    else if (SELECTORS[name]) this.send(SELECTORS[name], value);
    else if (COUNTED[name]) this.sendCounted(COUNTED[name], value || 1);
    else this.ask(queryOfSequence(name, sequence));
  }

  private setModes(sequence: ControlSequence): void {
    const { prefix, count, final } = sequence;
    if (prefix !== 0 && prefix !== DEC_PRIVATE) this.send('ignored');
    else
      for (let index = 0; index < count; index++)
        this.sendMode(prefix ? 'private-mode' : 'mode', sequence.get(index, 0), final === SM);
  }

  private moveTo(sequence: ControlSequence): void {
    this.isRegular = sequence.count <= 2 && !sequence.hasSubParameters;
    this.sendPair('move-to', sequence.get(0, 1), sequence.get(1, 1));
  }

  private erase(type: 'erase-line' | 'erase-screen', sequence: ControlSequence): void {
    const part = sequence.get(0, 0);
    this.action.isSelective = sequence.prefix !== 0;
    this.send(part <= 2 ? type : 'ignored', part);
  }

  private ask(query: Query | undefined): void {
    this.action.query = query;
    this.send(query ? 'query' : 'ignored');
  }

  private sendCounted(type: CountedType, count: number): void {
    this.action.count = count;
    this.send(type);
  }

  private sendPair(type: Action['type'], first: number, second: number): void {
    this.action.first = first;
    this.action.second = second;
    this.send(type);
  }

  private sendMode(type: Action['type'], mode: number, on: boolean): void {
    this.action.on = on;
    this.send(type, mode);
  }

  private sendText(type: Action['type'], value: number, text: string): void {
    this.action.text = text;
    this.send(type, value);
  }

  private send(type: Action['type'], value = 0): void {
    const { action } = this;
    action.type = type;
    action.value = value;
    this.handler.apply(action as Action);
  }
}
