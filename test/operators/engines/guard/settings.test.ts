import test from 'ava';
import { guard } from 'ptyrx';
import { collect } from '../../../helpers/streams.js';

for (const [name, input, expected] of [
  ['OSC 0 sets both titles', '\x1b]0;t\x07', { title: 't', iconTitle: 't' }],
  ['an odd cursor style blinks', '\x1b[3 q', { cursorShape: 'underline', cursorBlink: true }],
  ['an even cursor style is steady', '\x1b[6 q', { cursorShape: 'bar', cursorBlink: false }],
  ['restoring the cursor restores its look', '\x1b[?25l\x1b7\x1b[?25h\x1b8', { cursorVisible: false }],
  ['mode 1005 is the UTF-8 mouse', '\x1b[?1005h', { mouseEncoding: 'utf8' }],
  ['mode 1006 is the SGR mouse', '\x1b[?1006h', { mouseEncoding: 'sgr' }],
  ["mode 1015 is urxvt's mouse", '\x1b[?1015h', { mouseEncoding: 'urxvt' }],
]) {
  test(name, (t) => t.like(collect([input], guard()).findLast(({ type }) => type === 'modes').modes, expected));
}
