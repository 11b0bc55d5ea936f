import test from 'ava';
import fc from 'fast-check';
import { UnknownKeyError } from 'ptyrx';
import { parseChord } from '../../../../src/screen/input/chord.js';
import { keyNamed, keysOf } from '../../../../src/screen/input/keys.js';
import { holds, render } from '../../../helpers/streams.js';

const kitty = (flags) => `\x1b[>${flags}u`;
const otherKeys = (level) => `\x1b[>4;${level}m`;
const encode = (keys, modes) => keys.map((key) => key(modes)).join('');

/** In the expected bytes, `^` stands for CSI. */
const sends = test.macro((t, request, expected) => {
  const { modes } = render(request);
  const sent = Object.keys(expected).map((name) => [name, encode([keyNamed(name)], modes).replaceAll('\x1b[', '^')]);
  t.deepEqual(Object.fromEntries(sent), expected);
});

test('Shift gives the characters of a US keyboard', sends, '', {
  'Shift+1': '!',
  'Shift+/': '?',
  "Shift+'": '"',
  'Shift+!': '!',
  'Shift+é': 'É',
  'Shift+ß': 'ß',
  'Alt+Shift+.': '\x1b>',
  'Ctrl+Shift+-': '\x1f',
});

test('unasked, a modifier is dropped where the old bytes have no room for it', sends, '', {
  'Shift+Enter': '\r',
  'Ctrl+Tab': '\t',
  'Super+a': 'a',
  'Super+ArrowUp': '^1;9A',
});

test('modifyOtherKeys 1 spells out what has no well-known bytes', sends, otherKeys(1), {
  'Shift+Enter': '^27;2;13~',
  'Ctrl+Tab': '^27;5;9~',
  'Ctrl+1': '^27;5;49~',
  'Ctrl+-': '^27;5;45~',
  'Ctrl+Shift+,': '^27;6;60~',
  'Super+a': '^27;9;97~',
  'Ctrl+a': '\x01',
  'Ctrl+Space': '\0',
  'Ctrl+Backspace': '\b',
  'Alt+a': '\x1ba',
  'Shift+a': 'A',
  'Shift+Tab': '^Z',
});

test('modifyOtherKeys 2 spells out nearly every chord', sends, otherKeys(2), {
  'Ctrl+C': '^27;5;99~',
  'Ctrl+Shift+c': '^27;6;67~',
  'Alt+a': '^27;3;97~',
  'Shift+a': '^27;2;65~',
  'Shift+Space': '^27;2;32~',
  'Shift+Backspace': '^27;2;127~',
  'Ctrl+Escape': '^27;5;27~',
  'Ctrl+Shift+Tab': '^27;6;9~',
  'Shift+Tab': '^Z',
  'Shift+1': '!',
  'Ctrl+ArrowUp': '^1;5A',
  A: 'A',
  Enter: '\r',
});

test('kitty: ambiguous keys are told apart', sends, `\x1b[?1h${otherKeys(2)}${kitty(1)}`, {
  Escape: '^27u',
  'Ctrl+C': '^99;5u',
  'Ctrl+Shift+c': '^99;6u',
  'Alt+A': '^97;4u',
  'Ctrl++': '^61;6u',
  'Cmd+S': '^115;9u',
  'Shift+Enter': '^13;2u',
  'Shift+Tab': '^9;2u',
  'Ctrl+Space': '^32;5u',
  'Shift+a': 'A',
  Enter: '\r',
  Tab: '\t',
  Backspace: '\x7f',
  ArrowUp: '^A',
  F1: '^P',
  F3: '^13~',
  'Ctrl+Delete': '^3;5~',
});

test('kitty: a release follows each press, but for text, Enter, Tab and Backspace', sends, kitty(3), {
  'Ctrl+a': '^97;5u^97;5:3u',
  ArrowUp: '^A^1;1:3A',
  F5: '^15~^15;1:3~',
  a: 'a',
  Enter: '\r',
  'Shift+Enter': '^13;2u',
});

test('kitty: releases alone leave the old bytes of a press', sends, kitty(2), {
  'Ctrl+a': '\x01^97;5:3u',
  Escape: '\x1b^27;1:3u',
  'Ctrl+Shift+a': '^97;6u^97;6:3u',
});

test('kitty: the shifted key is given with Shift', sends, kitty(5), {
  'Ctrl+Shift+1': '^49:33;6u',
  'Ctrl+1': '^49;5u',
});

test('kitty: all keys are sequences', sends, kitty(8), { a: '^97u', '!': '^49;2u', Enter: '^13u', Space: '^32u' });

test('kitty: flags that only add fields do nothing alone', sends, kitty(20), { a: 'a', Escape: '\x1b' });

test('kitty: all five flags', sends, kitty(31), {
  a: '^97;;97u^97;1:3u',
  É: '^233:201;2;201u^233:201;2:3u',
  'Ctrl+a': '^97;5u^97;5:3u',
  Enter: '^13u^13;1:3u',
});

test('text is typed as text unless all keys are to be reported', (t) => {
  const typed = (request) => encode(keysOf('Hi\t\r\n\x1b[A\x03'), render(request).modes);
  for (const request of ['', otherKeys(2), kitty(7)]) t.is(typed(request), 'Hi\t\r\x1b[A\x03');
  t.is(typed(kitty(8)), '\x1b[104;2u\x1b[105u\x1b[9u\x1b[13u\x1b[A\x03');
});

test('any text can be read back from its key reports', (t) => {
  const { modes } = render(kitty(24));
  const texts = fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' });
  const read = (sent) => sent.replace(/\x1b\[\d+;2?;(\d+)u/g, (_, code) => `<${String.fromCodePoint(code)}`);
  holds(
    t,
    fc.property(texts, (text) => read(encode(keysOf(text), modes)) === text.replace(/./gsu, '<$&')),
    30,
  );
});

test('a misspelt Super is corrected', (t) => {
  t.throws(() => keyNamed('Supr+a'), { instanceOf: UnknownKeyError, message: /Did you mean "Super"/ });
  t.throws(() => keyNamed('Super-a'), { instanceOf: UnknownKeyError, message: /Did you mean "Super\+a"/ });
});

test("tmux's names and carets are the same keys", (t) => {
  const same = {
    'C-c': 'Ctrl+C',
    '^D': 'Ctrl+D',
    '^[': 'Ctrl+[',
    '^?': 'Backspace',
    'C-M-x': 'Ctrl+Alt+x',
    'S-Up': 'Shift+ArrowUp',
    'M--': 'Alt+-',
    BTab: 'Shift+Tab',
    NPage: 'PageDown',
    '^': 'Shift+6',
    'Ctrl+^': 'Ctrl+Shift+6',
  };
  for (const [name, usual] of Object.entries(same)) t.deepEqual(parseChord(name), parseChord(usual), name);
  for (const text of ['dc', 'c-c', 'C-', '^start']) t.throws(() => parseChord(text), { instanceOf: UnknownKeyError });
});
