import test from 'ava';
import fc from 'fast-check';
import { holds, repliesTo } from '../../helpers/streams.js';

const dcs = (content) => `\x1bP${content}\x1b\\`;
const hex = (text) => Buffer.from(text).toString('hex').toUpperCase();
const setting = (before, name, answer) => [before + dcs(`$q${name}`), dcs(answer)];
const MARGINS = '\x1b[?69h\x1b[5;12s\x1b[2;4r';

/** Each is what a program prints on a screen of 20 by 5, all that it reads, and perhaps options. */
const CASES = {
  'what the terminal is': [
    ['\x1b[c\x1bZ\x1b[>c', '\x1b[?1;2c\x1b[?1;2c\x1b[>0;100;0c'],
    ['\x1b[>q', dcs('>|ptyrx')],
    ['\x1b[5n\x1b[?15n', '\x1b[0n\x1b[?13n'],
  ],
  sizes: [['\x1b[14t\x1b[16t\x1b[18t', '\x1b[4;95;200t\x1b[6;19;10t\x1b[8;5;20t']],
  'the position': [
    [`${'x'.repeat(20)}\x1b[6n`, '\x1b[1;20R'],
    [`${MARGINS}\x1b[?6h\x1b[2;3H\x1b[6n\x1b[?6n`, '\x1b[2;3R\x1b[?2;3R'],
    [`${MARGINS}\x1b[3;7H\x1b[6n`, '\x1b[3;7R'],
  ],
  modes: [
    ['\x1b[4$p\x1b[4h\x1b[4$p\x1b[2$p\x1b[99$p', '\x1b[4;2$y\x1b[4;1$y\x1b[2;4$y\x1b[99;0$y'],
    ['\x1b[?6$p\x1b[?6h\x1b[?6$p\x1b[?7l\x1b[?7$p', '\x1b[?6;2$y\x1b[?6;1$y\x1b[?7;2$y'],
    ['\x1b[?2027l\x1b[?2027$p', '\x1b[?2027;3$y'],
    ['\x1b[?2027h\x1b[?2027$p', '\x1b[?2027;4$y', { widths: 'codepoint' }],
    ['\x1b[>4;2m\x1b[?4m', '\x1b[>4;2m'],
  ],
  settings: [
    setting('', 'm', '1$r0m'),
    setting('\x1b[1;2;4:3;31;48;2;1;2;3;58;5;9m', 'm', '1$r0;1;2;4:3;31;48:2::1:2:3;58:5:9m'),
    setting(MARGINS, 'r', '1$r2;4r'),
    setting(MARGINS, 's', '1$r5;12s'),
    ...[1, 2, 3, 4, 5, 6].map((style) => setting(`\x1b[${style} q`, ' q', `1$r${style} q`)),
    setting('\x1b[1"q', '"q', '1$r1"q'),
    setting('', 'rm -r', '0$r'),
  ],
  capabilities: [
    [dcs(`+q${hex('Co')};${hex('Tc')}`), dcs(`1+r${hex('Co')}=${hex('256')}`) + dcs(`1+r${hex('Tc')}`)],
    [dcs(`+q${hex('constructor')}`), dcs(`0+r${hex('constructor')}`)],
    [dcs(`+qls;${hex('a\nb')}`), dcs('0+r').repeat(2)],
  ],
  'a checksum, only where it is allowed': [
    ['ab\x1b[7;0;1;1;1;3*y', ''],
    ['ab\x1b[7;0;1;1;1;3*y', dcs('7!~FF1D'), { checksums: true }],
    ['\x1b[1*y', dcs('1!~F380'), { checksums: true }],
    [`\x1b[2;5Hq${MARGINS}\x1b[?6h\x1b[1;0;1;1;1;1*y`, dcs('1!~FF8F'), { checksums: true }],
    ['\x1b[1;0;9;30;99;99*y', dcs('1!~0000'), { checksums: true }],
    ['\x1b[?2026ha\x1b[1;0;1;1;1;1*y', dcs('1!~FF9F'), { checksums: true }],
  ],
  'never the clipboard or the title': [['\x1b]2;t\x07\x1b]52;c;eA==\x07\x1b]52;c;?\x07\x1b[20t\x1b[21t', '']],
};

for (const [title, cases] of Object.entries(CASES)) {
  test(`replies tell ${title}`, (t) => {
    for (const [output, expected, options] of cases)
      t.is(repliesTo(output, { cols: 20, rows: 5, ...options }).join(''), expected, JSON.stringify(output));
  });
}

test('no reply repeats text that the program chose', (t) => {
  const opening = fc.constantFrom('P$q', 'P+q', 'P+q436F;', ']4;', ']4;1;?;', ']10;?;', ']11;', ']52;c;?', ']2;');
  const noise = fc.string({ unit: fc.constantFrom(...'?;1a/#m '), maxLength: 4 });
  const probes = '\x1b[21t\x1b]11;?\x07\x1b]4;1;?\x07';
  holds(
    t,
    fc.property(opening, noise, noise, (start, before, after) =>
      repliesTo(`\x1b${start}${before}WORD${after}\x1b\\${probes}`).every((reply) => !reply.includes('WORD')),
    ),
    100,
  );
});
