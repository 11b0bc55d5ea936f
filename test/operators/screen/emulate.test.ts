import test from 'ava';
import { emulate, screen } from 'ptyrx';
import { filter, from, take } from 'rxjs';
import {
  enginesAgree,
  fastForwardChangesNothing,
  resizeLeavesNoTrace,
  survivesAnything,
} from '../../helpers/generators.js';
import { cancelsTimer, edges, marble } from '../../helpers/marbles.js';
import { needing } from '../../helpers/programs.js';
import { bytes, collect, EMULATORS, holds, latin1, render, repliesTo } from '../../helpers/streams.js';
import { fixture } from '../../helpers/system.js';

const FRAME = { type: 'frame' };
const BEGIN = '\x1b[?2026h';
const END = '\x1b[?2026l';
const textOf = (frame) => frame.text().trimEnd();
const show = (event) => (event.screen ? textOf(event.screen) : event.type);
const resize = (cols, rows) => ({ type: 'resize', cols, rows });

marble('emulate: one order for bytes and requests, and no frame unasked', emulate(), {
  source: '-a-q-f-r-f-a-|',
  values: { a: 'hi\x07', q: '\x1b[6n', f: FRAME, r: { type: 'reset' } },
  show,
  expected: '-b-q-x---y-b-|',
  results: { b: 'bell', q: 'reply', x: 'hi', y: '' },
});
marble('emulate: a synchronised update is not seen half drawn, until it times out', emulate(), {
  source: 'a-f-p-e-f-a-f 2s |',
  values: { a: `1${BEGIN}2`, e: `3${END}`, f: FRAME, p: { ...FRAME, partial: true } },
  show,
  expected: '--v-w---x---y 997ms z 1002ms |',
  results: { v: '1', w: '12', x: '123', y: '1231', z: '12312' },
});
marble('emulate: while watched, every update gives a frame', emulate(), {
  source: 'a-w-a----u-a|',
  values: {
    a: `${BEGIN}\ra${END}${BEGIN}\rb${END}`,
    w: { type: 'watch', enabled: true },
    u: { type: 'watch', enabled: false },
  },
  show,
  expected: '----(ab)----|',
});
cancelsTimer('emulate: unsubscribing cancels the timeout of an update', emulate({ fastForward: false }), bytes(BEGIN));
edges('emulate', emulate(), { input: bytes('\x07') });

test('sizes outside the limits get a RangeError', (t) => {
  for (const options of [
    { cols: 1 },
    { rows: 0 },
    { cols: 1001 },
    { rows: 2.5 },
    { cols: Number.NaN },
    { scrollback: -1 },
  ]) {
    t.throws(() => screen(options), { instanceOf: RangeError, message: new RegExp(Object.keys(options)[0]) });
  }
  t.throws(() => render([resize(1, 5)]), { instanceOf: RangeError });
});

const isBlank = (cell) => cell.cleared && Object.keys(cell).length === 4;
/** xterm.js keeps no foreground colour in a cell that it erases. */
const withoutErasedForeground = ({ fg, ...cell }) => (cell.cleared || !fg ? cell : { ...cell, fg });

for (const [engine, emulator] of Object.entries(EMULATORS)) {
  const on = (title, body) =>
    needing(engine)(`${engine}: ${title}`, (t) => body(t, (input, options) => render(input, { emulator, ...options })));

  for (const { name, input, capture } of fixture('captures.jsonl')) {
    on(`capture: ${name}`, (t, draw) => {
      const actual = draw(input).toCapture();
      const cells = engine === 'xterm' ? capture.cells.map(withoutErasedForeground) : capture.cells;
      t.deepEqual(
        { ...actual, cells: actual.cells.filter((cell) => !isBlank(cell)) },
        { ...capture, cells: cells.filter((cell) => !isBlank(cell)) },
      );
    });
  }

  for (const { name, writes, rows = {}, cells = [], resize: size } of fixture('awkward-bytes.json')) {
    on(`awkward: ${name}`, (t, draw) => {
      const frame = draw(
        writes.flatMap((write, index) => [
          latin1(write),
          size?.afterWrite === index ? resize(size.cols, size.rows) : FRAME,
        ]),
      );
      t.notThrows(() => frame.cell(frame.cursor.x, frame.cursor.y));
      for (const [y, text] of Object.entries(rows)) t.is(frame.text().split('\n')[y], text);
      for (const cell of cells) t.deepEqual(frame.toCapture().cells[0], cell);
    });
  }

  on('survives generated input, and any chunking gives one screen', (t) => holds(t, survivesAnything(engine), 250));
  on('a resize leaves no trace in how the terminal behaves', (t) => holds(t, resizeLeavesNoTrace(engine), 120));
  on('fast-forward equals the plain feed at every look', (t) => holds(t, fastForwardChangesNothing(engine), 90));

  on('a mark joins its base in the last column, after a look', (t, draw) => {
    t.is(draw(['abee', FRAME, '\u0301', FRAME, '\x1b[1m\u0302x'], { cols: 4, rows: 2 }).text(), 'abee\u0301\u0302\nx');
    t.is(draw(['aaee\r\x1b[2Ce', FRAME, '\u0301'], { cols: 4, rows: 1 }).text(), 'aae\u0301e');
    t.is(draw('か\u3099x', { cols: 2, rows: 2 }).text().normalize(), 'が\nx');
  });

  on('answers queries in order', (t) => {
    t.deepEqual(repliesTo('ab\x1b[6n\x1b[?2026$p\x1b[?2004h\x1b[?2004$p\x1b[?7$p\x1b[?9999$p\x1b[5n', { emulator }), [
      '\x1b[1;3R',
      '\x1b[?2026;2$y',
      '\x1b[?2004;1$y',
      '\x1b[?7;1$y',
      '\x1b[?9999;0$y',
      '\x1b[0n',
    ]);
    t.regex(repliesTo('\x1b[c\x1b[2;5r\x1bP$qr\x1b\\', { emulator }).join(''), /^\x1b\[\?1;2c\x1bP1\$r2;5r\x1b\\$/);
  });

  on('scrollback is bounded, joins wraps, and can be cleared', (t, draw) => {
    const input = '1\r\n2\r\nabc defgh\r\n3\r\n4';
    const frame = draw(input, { cols: 4, rows: 3, scrollback: 3 });
    t.deepEqual(frame.scrollback, ['2', 'abc', 'defg']);
    t.is(frame.text({ scrollback: true, joinWrapped: true }), '2\nabc defgh\n3\n4');
    t.deepEqual(draw(input, { rows: 2, scrollback: 0 }).scrollback, []);
    t.deepEqual(draw(`${input}\x1b[3J`, { rows: 2 }).scrollback, []);
    t.deepEqual(draw(`\x1b[?1049h${input}`, { rows: 2 }).scrollback, []);
  });

  on('a frame is immutable, and outlives the emulator', (t) => {
    const [first, second] = collect(
      ['a\r\nb\r\nc', FRAME, '\x1b[31m\rX\r\n'.repeat(9), FRAME],
      emulate({ emulator, rows: 2, scrollback: 2 }),
    ).map((event) => event.screen);
    t.deepEqual(
      [first.text(), first.scrollback, first.cell(0, 1).fg, first.engine],
      ['b\nc', ['a'], undefined, engine],
    );
    t.deepEqual([second.text(), second.scrollback, second.pen.fg], ['X\n', ['X', 'X'], 'red']);
    t.throws(() => Object.assign(first.cell(0, 0), { text: 'z' }), { instanceOf: TypeError });
  });

  on('frames share the rows that have not changed', (t) => {
    const [first, second] = collect(['a\r\nb', FRAME, '\x1b[Ha\r\nc', FRAME], emulate({ emulator })).map(
      (event) => event.screen,
    );
    t.is(first.cell(0, 0), second.cell(0, 0));
    t.not(first.cell(0, 1), second.cell(0, 1));
  });

  on('a subscriber may leave in the middle of a chunk', (t) => {
    const events = [];
    from([bytes('\x1b[6na\x1b[6nb\x1b[6n'), FRAME])
      .pipe(emulate({ emulator }), filter(Boolean), take(1))
      .subscribe((event) => events.push(event.type));
    t.deepEqual(events, ['reply']);
  });

  on('new columns get a tab stop at each eighth, and those that were cut off lose theirs', (t, draw) => {
    t.is(draw(['a\x1bH', resize(20, 2), '\t'], { cols: 2, rows: 2 }).cursor.x, 8);
    t.is(draw(['abcde\x1bH\r', resize(4, 2), resize(20, 2), '\t'], { cols: 9, rows: 2 }).cursor.x, 8);
  });

  on('resize wraps lines again, with their styles and the cursor', (t, draw) => {
    const input = 'ab\x1b[1;31mcd界e\u0301\x1b[mfg\r\n$ \x1b[4m';
    const narrow = draw([input, resize(5, 2), 'x'], { cols: 12, rows: 4 });
    t.deepEqual([narrow.scrollback, narrow.text()], [['abcd'], '界e\u0301fg\n$ x']);
    t.like(narrow.cell(2, 0), { bold: true, fg: 'red' });
    t.like(narrow.cell(2, 1), { underline: 'single' });
    t.is(narrow.text({ scrollback: true, joinWrapped: true }), 'abcd界e\u0301fg\n$ x');
    t.is(draw([input, resize(5, 4), resize(20, 3), 'x'], { cols: 12, rows: 4 }).text(), 'abcd界e\u0301fg\n$ x\n');
  });

  on('resize under the alternate screen keeps both screens and the saved cursor', (t, draw) => {
    const input = ['0123456789\r\n$ \x1b[?1049h\x1b[2;4r\x1b[Hmenu item', resize(6, 4)];
    t.is(draw(input, { cols: 12, rows: 5 }).text(), 'menu i\n\n\n');
    t.is(draw([...input, '\x1b[?1049lx'], { cols: 12, rows: 5 }).text(), '012345\n6789\n$ x\n');
    t.like(draw(['\x1b[20;70H\x1b7', resize(10, 5), '\x1b8']).cursor, { x: 9, y: 4 });
  });

  on('the alternate screen scrolls and erases within its new size after it shrinks', (t, draw) => {
    const shrunk = (input) => draw([resize(4, 2), `\x1b[?1049h${input}`], { cols: 4, rows: 5 }).text();
    t.is(shrunk('1\r\n2\r\n3\r\n4'), '3\n4');
    t.is(shrunk('1\r\n2345\x1b[1J'), '\n');
  });

  on('wide characters at the margin, with wrapping off, are the same in any chunking', (t, draw) => {
    const size = { cols: 2, rows: 2 };
    t.deepEqual(
      draw(['\x1b[?7l界', FRAME, '界', FRAME, '界'], size).toCapture(),
      draw('\x1b[?7l界界界', size).toCapture(),
    );
  });

  on('a reset leaves the alternate screen and clears the modes', (t, draw) => {
    const frame = draw([
      'main\x1b[?1049h\x1b[?1000h\x1b[?5h\x1b[20h\x1b[1m\x1b]2;t\x07\x1b[3',
      { type: 'reset' },
      'a\nb',
    ]);
    t.deepEqual(frame.toCapture(), draw('\x1b]2;t\x07a\nb').toCapture());
    t.like(draw('\x1b[?1h\x1b[?25l\x1b=\x1b[!p').modes, {
      applicationCursorKeys: false,
      applicationKeypad: false,
      cursorVisible: true,
    });
  });

  on('the older ways to save, switch screens and shift character sets work', (t, draw) => {
    t.is(textOf(draw('ab\x1b[s\r\ncd\x1b[uX\x1b[2jY')), 'aYX\ncd');
    t.is(textOf(draw('a\x1b[?47hb\x1b[?47l')), 'a');
    t.is(textOf(draw('\x1b)0\x0eq\x0fq\x1b*A\x1bN##')), '─q£#');
  });

  on('the foreground of an erased cell is as the manual says', (t, draw) => {
    t.is(draw('\x1b[31m\x1b[K').cell(0, 0).fg, engine === 'xterm' ? undefined : 'red');
  });
}

needing('libvterm')('the model, libvterm and xterm agree on generated input', (t) => holds(t, enginesAgree(), 100));

test('the blank half of a wide character is the same, however often its line is redrawn', (t) => {
  const blankAfter = (times) =>
    render(`\x1b[31;44m界${'\x1b[2Gx'.repeat(times)}`, { cols: 2, fastForward: false }).cell(0, 0);
  t.deepEqual(blankAfter(1), blankAfter(1000));
  t.deepEqual(blankAfter(1), render('\x1b[44m\x1b[X').cell(0, 0));
});
