// Hostile terminal input, shared by the property tests and `npm run fuzz`.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { emulate } from 'ptyrx';
import { collect, EMULATORS, split } from './streams.js';

const text = (arbitrary) => arbitrary.map((value) => Buffer.from(value));
const number = fc.oneof(
  { weight: 8, arbitrary: fc.integer({ min: 0, max: 12 }) },
  { weight: 3, arbitrary: fc.integer({ min: 0, max: 110 }) },
  fc.constantFrom('', 255, 256, 1000, 65_535, 2_147_483_646, 2_147_483_647, 2 ** 32, '99999999999999999999'),
);
const parameters = fc
  .oneof({ weight: 5, arbitrary: fc.array(number, { maxLength: 2 }) }, fc.array(number, { maxLength: 40, size: 'max' }))
  .chain((values) => fc.constantFrom(';', ';', ';', ':').map((separator) => values.join(separator)));
const anyCsi = fc
  .tuple(
    fc.constantFrom('', '', '', '', '', '?', '>', '='),
    parameters,
    fc.constantFrom('', '', '', '', '', '', ' ', '!', '"', '$', "'"),
    fc.integer({ min: 0x40, max: 0x7e }),
  )
  .map(
    ([prefix, values, intermediate, final]) => `\x1b[${prefix}${values}${intermediate}${String.fromCharCode(final)}`,
  );
const editCsi = fc
  .tuple(parameters, fc.constantFrom(...'@ABCDHJKLMPSTXZbrs', ' @', ' A', "'}", "'~", '$x', '$z', '${', '$v', '*y'))
  .map(([values, final]) => `\x1b[${values}${final}`);
const mode = fc
  .tuple(
    fc.constantFrom(
      '4',
      '20',
      '?5',
      '?6',
      '?7',
      '?25',
      '?45',
      '?1045',
      '?2027',
      '?47',
      '?69',
      '?1047',
      '?1048',
      '?1049',
      '?2026',
    ),
    fc.constantFrom('h', 'l'),
  )
  .map(([name, state]) => `\x1b[${name}${state}`);
const pen = fc
  .array(
    fc.constantFrom(
      '',
      0,
      1,
      2,
      3,
      4,
      '4:3',
      5,
      7,
      8,
      9,
      21,
      22,
      24,
      27,
      31,
      39,
      42,
      49,
      95,
      '38;5;200',
      '01;31',
      '1;38',
      107,
      108,
      '48;2;1;2;3',
      '38:2::9:8:7',
      '58;5;1',
      '58:2::1:2:3',
      59,
      '4:4',
      '4:5',
      '38;2;1;0;0',
      38,
    ),
    { maxLength: 4 },
  )
  .map((codes) => `\x1b[${codes.join(';')}m`);
const escapes = fc.constantFrom(
  ...[
    '7',
    '8',
    'D',
    'E',
    'H',
    'M',
    'N',
    'c',
    'n',
    '#3',
    '#6',
    '#8',
    '(0',
    '(B',
    ')0',
    '*A',
    '[!p',
    '[',
    '[3',
    ']0;t',
    ']2;é\x07',
    'P$qm\x1b\\',
    'Px',
    `P$q${'m'.repeat(40)}\x1b\\`,
    '6',
    '9',
    ']8;;https://example.com/a\x07',
    ']8;id=1;file:///b\x1b\\',
    ']8;;\x07',
    ']4;1;#123456;2;?\x07',
    ']11;?\x1b\\',
    ']104\x07',
    'P+q544e;zz\x1b\\',
    ...[
      '>1u',
      '<u',
      '=5;2u',
      '?u',
      '>4;2m',
      '22t',
      '23t',
      '18t',
      '6n',
      '>q',
      '4$p',
      '?6$p',
      '1"q',
      '"q',
      '?2J',
      '?1K',
      '?7s',
      '?7r',
    ].map((rest) => `[${rest}`),
    '\\',
    '',
  ].map((rest) => `\x1b${rest}`),
);
const control = fc.constantFrom(
  '\r',
  '\n',
  '\r\n',
  '\r\n',
  '\b',
  '\t',
  '\v',
  '\0',
  '\x07',
  '\x0e',
  '\x0f',
  '\x18',
  '\x7f',
);
const glyphs = fc
  .array(
    fc.constantFrom(
      'a',
      'q',
      'word ',
      'x'.repeat(9),
      'é',
      '界',
      '界界界',
      '─'.repeat(7),
      '\u1100\u1100\u1100',
      '\u17b6\u17b6\u17b6',
      '😀',
      '\u0301',
      '\u0301\u0302\u0303',
      '\u200d',
      '\ufe0f',
      '\u3099',
      '\u302e',
      '\u1161',
      '\u1ab0',
      '\u00ad',
      '\u0085',
      '👩\u200d💻',
      '⚠',
      '\u{1f3fd}',
      '\u{1f1e9}',
      '1\ufe0f\u20e3',
      '\u0915\u094d\u0937\u093f',
      '\u0600',
      '\u{50041}',
      '\u{90000}',
    ),
    { minLength: 1, maxLength: 8 },
  )
  .map((parts) => parts.join(''));
const size = fc.record({
  cols: fc.oneof(fc.integer({ min: 2, max: 12 }), fc.integer({ min: 2, max: 90 })),
  rows: fc.integer({ min: 1, max: 12 }),
});
const resize = size.map((value) => ({ type: 'resize', ...value }));
const look = fc.constant({ type: 'frame', partial: true });

const hostileInput = fc.oneof(
  { weight: 8, arbitrary: text(glyphs) },
  { weight: 4, arbitrary: text(control) },
  { weight: 4, arbitrary: text(editCsi) },
  { weight: 3, arbitrary: text(anyCsi) },
  { weight: 3, arbitrary: text(mode) },
  { weight: 2, arbitrary: text(pen) },
  { weight: 3, arbitrary: text(escapes) },
  fc.uint8Array({ maxLength: 12 }).map((value) => Buffer.from(value)),
  resize,
);

const lengths = (max) => fc.array(fc.integer({ min: 1, max }), { minLength: 1, maxLength: 6 });
const MODEL_VARIANTS = [{}, {}, { checksums: true }, { widths: 'codepoint' }];

/** The options of the emulator that has this name. */
const settingsOf = (name) =>
  fc
    .tuple(size, fc.constantFrom(0, 3, 20), fc.constantFrom(...(name === 'builtin' ? MODEL_VARIANTS : [{}])))
    .map(([{ cols, rows }, scrollback, rest]) => ({ cols, rows, scrollback, emulator: EMULATORS[name], ...rest }));

const longLine = fc
  .tuple(fc.constantFrom('', '', '\x1b[?7l', '\x1b[4h', '\x1b[H', '\x1b]2;'), fc.integer({ min: 1, max: 2000 }))
  .map(([before, count]) => Buffer.from(before + Array.from({ length: count }, (_, index) => index).join(' ')));

/** Many copies of a few lines, numbered so that no two are the same. */
const scrollingRun = fc
  .tuple(
    fc.array(
      fc.oneof(
        { weight: 4, arbitrary: glyphs },
        { weight: 3, arbitrary: fc.constant('\r\n') },
        pen,
        fc.constantFrom('\n', '\r', '\t', '\b', '\x1b[K', '\x1b[1K', '\x1b[3G', '\x1b(B'),
      ),
      { minLength: 1, maxLength: 8 },
    ),
    fc.array(pen, { maxLength: 2 }),
    fc.integer({ min: 1, max: 150 }),
  )
  .map(([parts, once, times]) =>
    Buffer.from(once.join('') + Array.from({ length: times }, (_, index) => `${index}${parts.join('')}\r\n`).join('')),
  );

/** Repaints of rows, as a full-screen program makes them. */
const redraw = fc
  .array(
    fc.tuple(
      fc.constantFrom(
        '\x1b[H',
        '\x1b[1;1H',
        '\x1b[2;1H',
        '\x1b[3;1H',
        '\x1b[3;2H',
        '\r\n',
        '\r\n',
        '\x1b[2J',
        '\x1b[H\x1b[J',
      ),
      fc.oneof(pen, fc.constant('')),
      fc.constantFrom('', 'ab', 'cde', '界', 'abcdefghijkl'),
      fc.constantFrom('', '\x1b[K', '\x1b[K', '\x1b[2K'),
    ),
    { minLength: 1, maxLength: 6 },
  )
  .chain((rows) =>
    fc
      .integer({ min: 1, max: 9 })
      .map((times) =>
        Array.from({ length: times }, (_, index) =>
          rows.map(([move, style, word, erase]) => move + style + (word && index) + word + erase).join(''),
        ).join(''),
      ),
  );

/** Joins neighbouring bytes, and cuts them anew. `between` goes between the pieces. */
function rechunk(inputs, cuts, between = []) {
  const runs = [];
  for (const input of inputs) {
    if (Buffer.isBuffer(input) && Buffer.isBuffer(runs.at(-1))) runs.push(Buffer.concat([runs.pop(), input]));
    else runs.push(input);
  }
  return runs.flatMap((run) =>
    Buffer.isBuffer(run) ? split(run, cuts).flatMap((piece) => [piece, ...between]) : [run],
  );
}

/** Everything that a caller can observe, with each frame checked to be whole. */
function observe(inputs, options) {
  return collect([...inputs, { type: 'frame', partial: true }], emulate(options)).map((event) => {
    if (event.type === 'reply') return `reply ${Buffer.from(event.bytes)}`;
    return event.type === 'frame' ? event.screen : event.type;
  });
}

function contentOf(screen) {
  if (typeof screen === 'string') return screen;
  const capture = screen.toCapture();
  const columns = capture.cells.reduce((sum, cell) => sum + (cell.width ?? 1), 0);
  assert.equal(columns, screen.cols * screen.rows, 'the grid is whole');
  assert.doesNotThrow(() => screen.cell(screen.cursor.x, screen.cursor.y), 'the cursor is inside the grid');
  const text = screen.text({ scrollback: true, joinWrapped: true });
  const extras = capture.cells
    .map(({ x, y }) => screen.cell(x, y))
    .map((cell) => [cell.dim, cell.link, cell.underlineColor, cell.underline].join());
  return JSON.stringify({ text, scrollback: screen.scrollback, pen: screen.pen, modes: screen.modes, capture, extras });
}

/** No crash, a whole grid, and one result for any chunking, even when someone looks between the chunks. */
export function survivesAnything(name) {
  return fc.property(
    settingsOf(name),
    fc.array(hostileInput, { maxLength: 60, size: 'max' }),
    lengths(9),
    (options, inputs, cuts) => {
      const settings = { ...options, fastForward: false };
      const summarize = (events) => [
        contentOf(events.at(-1)),
        ...events.filter((event) => typeof event === 'string' && event !== 'alternate-screen'),
      ];
      const whole = summarize(observe(rechunk(inputs, [1e6]), settings));
      assert.deepEqual(summarize(observe(rechunk(inputs, cuts, [{ type: 'frame', partial: true }]), settings)), whole);
    },
  );
}

/** A blank terminal that has been resized behaves as one that was made in that size. */
export function resizeLeavesNoTrace(name) {
  return fc.property(
    settingsOf(name),
    fc.array(size, { minLength: 1, maxLength: 3 }),
    fc.constantFrom('', '\x1b[?1049h'),
    fc.array(hostileInput, { maxLength: 40, size: 'max' }),
    ({ scrollback, ...last }, [first, ...between], enter, inputs) => {
      const seen = (start, sizes) => {
        const resizes = sizes.map((next) => ({ type: 'resize', cols: next.cols, rows: next.rows }));
        return observe([...resizes, Buffer.from(enter), ...inputs], { ...last, ...start, scrollback }).map(contentOf);
      };
      assert.deepEqual(seen(first, [...between, last]), seen(last, []));
    },
  );
}

/** Fast-forward changes no frame, and neither loses nor reorders a bell or a reply. */
export function fastForwardChangesNothing(name) {
  const input = fc.oneof(
    { weight: 4, arbitrary: scrollingRun },
    { weight: 2, arbitrary: longLine },
    { weight: 3, arbitrary: text(redraw) },
    { weight: 5, arbitrary: hostileInput },
    look,
  );
  // A look in the middle of an update gets the frame from before it.
  const update = fc
    .tuple(fc.array(fc.oneof(text(redraw), hostileInput), { maxLength: 3 }), fc.constantFrom('', '\x1b[?2026l'))
    .map(([inside, end]) => [Buffer.from('\x1b[?2026h'), ...inside, { type: 'frame' }, Buffer.from(end)]);
  return fc.property(
    settingsOf(name),
    fc
      .array(fc.oneof({ weight: 6, arbitrary: input }, update), { maxLength: 14, size: 'max' })
      .map((all) => all.flat()),
    lengths(400),
    (options, inputs, cuts) => {
      const chunks = rechunk(inputs, cuts);
      const seen = (fastForward) => observe(chunks, { ...options, fastForward }).map(contentOf);
      assert.deepEqual(seen(true), seen(false));
    },
  );
}

/** A move cancels a pending wrap, over which the emulators differ. */
const move = fc.tuple(number, number).map(([row, column]) => `\x1b[${row};${column}H`);
const edit = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.tuple(number, fc.constantFrom(...'ABCDEFGIZ@PXd`')).map((parts) => `\x1b[${parts.join('')}`),
  },
  {
    weight: 2,
    arbitrary: fc.constantFrom('J', '1J', '2J', '3J', 'K', '1K', '2K', 'L\r', '2L\r').map((end) => `\x1b[${end}`),
  },
  {
    weight: 2,
    arbitrary: fc.constantFrom(
      '',
      '\x1b[6n',
      '\n',
      '\b',
      '\t',
      '\x1bD',
      '\x1bE',
      '\x1bM',
      '\x1bH',
      '\x1b[g',
      '\x1b[3g',
    ),
  },
);

/**
 * What every emulator must draw alike. The rest of `hostileInput` meets the quirks of an engine, which the tests of
 * on-engine.ts name.
 */
const commonInput = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom('a', 'bc', 'defgh', 'a longer run of text', ' ', 'é', 'e\u0301', '─') },
  { weight: 3, arbitrary: fc.constantFrom('\r', '\r\n', '\x07') },
  {
    weight: 2,
    arbitrary: fc
      .constantFrom(0, 1, 3, 4, 7, 9, 22, 27, 31, 39, 44, 49, '38;5;99', '48;2;1;2;3')
      .map((code) => `\x1b[${code}m`),
  },
  { weight: 6, arbitrary: fc.tuple(move, edit).map((parts) => parts.join('')) },
);

/** Wide characters are never overwritten here, since each emulator treats the other half in its own way. */
const flowingInput = fc.constantFrom('a', 'some words ', '界', '日本語', '👍', 'e\u0301', '\r\n', '\x1b[32m', '\x1b[m');

/** The model, libvterm and xterm.js give the same frames and replies, apart from the style of an erased cell. */
export function enginesAgree() {
  return fc.property(
    size.filter(({ cols, rows }) => cols > 2 && rows > 1),
    fc.constantFrom(0, 3, 20),
    fc.oneof(...[commonInput, flowingInput].map((input) => fc.array(text(input), { maxLength: 60, size: 'max' }))),
    ({ cols, rows }, scrollback, inputs) => {
      const seen = (emulator) =>
        observe([...inputs, Buffer.from('|')], { cols, rows, scrollback, emulator }).map((event) => {
          if (typeof event === 'string') return event;
          const cells = event.toCapture().cells.map(({ x, y }) => event.cell(x, y));
          return JSON.stringify([
            event.scrollback,
            event.cursor,
            cells.map((cell) => (cell.cleared ? [cell.bg] : cell)),
          ]);
        });
      const expected = seen(EMULATORS.builtin);
      assert.deepEqual(seen(EMULATORS.libvterm), expected);
      assert.deepEqual(seen(EMULATORS.xterm), expected);
    },
  );
}
