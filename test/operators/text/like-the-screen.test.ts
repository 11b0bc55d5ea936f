import test from 'ava';
import fc from 'fast-check';
import { holds, render } from '../../helpers/streams.js';
import { shownBy, textOf, trimmed } from '../../helpers/text.js';

const size = { cols: 8, rows: 5 };
const count = fc.constantFrom('', 1, 2, 3, 5, 9);
const pair = fc.tuple(count, count).map((values) => values.join(';'));
const csi = (parameters, finals) =>
  fc.tuple(parameters, fc.constantFrom(...finals)).map(([values, final]) => `\x1b[${values}${final}`);

// Left out, as the text differs there on purpose: tabs, clearing, and a line feed or carriage return on its own.
const part = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.constantFrom('a', 'bc', 'd e', 'fghijklmnop', '界', '日本語', 'e\u0301', '👩‍💻', '⚠️', '👍🏽'),
  },
  { weight: 2, arbitrary: fc.constantFrom('\r\n', '\x1bE', '\x1bD', '\x1bM', '\b', '\x1b7', '\x1b8', '\x1b[31m') },
  { weight: 3, arbitrary: csi(count, 'ABCDEFGdLM@PXSTb') },
  csi(pair, 'Hr'),
  csi(fc.constantFrom(0, 1, 2), 'K'),
  csi(fc.constantFrom('4', '?6', '?7'), 'hl'),
  fc.constantFrom('\x1b[1J', 'x\x1b[J', '\x1b(0q\x1b(B'),
);

for (const widths of ['cluster', 'codepoint']) {
  test(`the text is the scrollback and the screen: widths by ${widths}`, (t) => {
    const property = fc.property(fc.array(part, { maxLength: 40, size: 'max' }), (parts) => {
      const output = parts.join('');
      const [text, shown] = [textOf(output, { ...size, widths }), render(output, { ...size, widths })];
      if (trimmed(text) !== shownBy(shown)) throw new Error(JSON.stringify({ output, text, shown: shownBy(shown) }));
    });
    holds(t, property, 400);
  });
}
