import { execFileSync } from 'node:child_process';
import test from 'ava';
import { plainText } from 'ptyrx';
import stringWidth from 'string-width';
import { bytes, collect, render, split } from '../../helpers/streams.js';
import { EMOJI, SCRIPTS } from '../../helpers/unicode.js';

const PER_ROW = 40;
const WCSWIDTH = `import ctypes, locale, sys
locale.setlocale(locale.LC_ALL, 'C.UTF-8')
print([ctypes.CDLL(None).wcswidth(text, len(text)) for text in sys.argv[1:]])`;
const texts = Object.values(SCRIPTS);
const widths = JSON.parse(String(execFileSync('python3', ['-c', WCSWIDTH, ...texts])));
/** The C library knows no emoji sequences. The symbols have some, and what is not among the scripts is one. */
const columnsOf = (text) => (text === SCRIPTS.symbols ? stringWidth(text) : (widths[texts.indexOf(text)] ?? 2));

/** The text and width of each cell that starts a cluster, up to a bar. */
function cellsOf(screen, y) {
  const cells = Array.from({ length: screen.cols }, (_, x) => screen.cell(x, y)).filter(({ width }) => width > 0);
  const end = cells.findIndex(({ text }) => text === '|');
  return cells.slice(0, end).map(({ text, width }) => [text, width]);
}

test('every fully qualified emoji takes one cell of two columns', (t) => {
  const rows = Array.from({ length: Math.ceil(EMOJI.length / PER_ROW) }, (_, y) =>
    EMOJI.slice(y * PER_ROW, (y + 1) * PER_ROW),
  );
  const output = bytes(rows.map((row) => `${row.join('')}|`).join('\r\n'));
  const screen = render(split(output, [61]), { cols: PER_ROW * 2 + 1, rows: rows.length });
  for (const [y, row] of rows.entries())
    t.deepEqual(
      cellsOf(screen, y),
      row.map((emoji) => [emoji, 2]),
    );
});

test('scripts are laid out as the C library says, wherever the bytes are cut', (t) => {
  for (const [name, text] of Object.entries(SCRIPTS)) {
    for (const length of [1, 1000]) {
      const cells = cellsOf(render(split(bytes(`${text}|`), [length])), 0);
      const columns = cells.reduce((sum, [, width]) => sum + width, 0);
      t.deepEqual([cells.map(([part]) => part).join(''), columns], [text, columnsOf(text)], name);
    }
  }
});

test('the text has the same columns as the screen', (t) => {
  const samples = [...Object.values(SCRIPTS), ...EMOJI];
  const output = samples.map((text) => `${text}ab\x1b[${columnsOf(text) + 2}G|\r\n`).join('');
  const lines = collect([output], plainText()).join('').trimEnd().split('\n');
  t.deepEqual(
    lines,
    samples.map((text) => `${text}a|`),
  );
});

test('widths by code point put the text and the screen in the same columns', (t) => {
  const [output, options] = ['🫠|\x1b[2GX', { widths: 'codepoint', rows: 1 }];
  t.deepEqual([render(output, options).text(), collect([output], plainText(options)).join('')], [' X|', ' X|']);
});
