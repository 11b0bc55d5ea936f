import test from 'ava';
import { emulate, libvterm, Shell, screen, Terminal, xtermjs } from 'ptyrx';
import { delay, pipe, tap } from 'rxjs';
import { edges, marble } from '../../helpers/marbles.js';
import { needing } from '../../helpers/programs.js';
import { bytes, collect, EMULATORS, render, repliesTo } from '../../helpers/streams.js';

const FRAME = { type: 'frame' };

marble('xtermjs: a synchronised update is not seen half drawn, until it times out', xtermjs(), {
  source: 'a-f-p-e-f-a-f 2s |',
  values: { a: '1\x1b[?2026h2', e: '3\x1b[?2026l', f: FRAME, p: { ...FRAME, partial: true } },
  show: (event) => event.screen.text().trimEnd(),
  expected: '--v-w---x---y 997ms z 1002ms |',
  results: { v: '1', w: '12', x: '123', y: '1231', z: '12312' },
});
edges('xtermjs', xtermjs(), { input: bytes('\x07') });

needing('libvterm')("the widths, replies and quirks of libvterm() are libvterm's own", (t) => {
  const input = '👩‍💻\x1b[6n\x1b]11;?\x07\x1b[18t\x1b[?u\x1b[>q\r\nabc\x1b[Lx';
  const events = collect([input, FRAME], libvterm({ rows: 3 }));
  t.deepEqual(
    events.map((event) => event.screen?.text() ?? String(Buffer.from(event.bytes))),
    ['\x1b[1;5R', '\x1bP>|libvterm(0.3)\x1b\\', '👩‍💻\n   x\nabc'],
  );
});

for (const [name, emulator] of Object.entries({ libvterm, xterm: xtermjs })) {
  needing(name)(`${name} itself keeps a scrollback, and reports a copy`, (t) => {
    const frame = render('1\r\n2\r\n\x1b[31mabc defgh\r\n3\r\n4', { emulator, cols: 4, rows: 3, scrollback: 3 });
    t.deepEqual([frame.engine, frame.scrollback], [name, ['2', 'abc', 'defg']]);
    t.is(frame.text({ scrollback: true, joinWrapped: true }), '2\nabc defgh\n3\n4');
    t.is(frame.find('abc', { scrollback: true }).style.fg, 'red');
    t.deepEqual(collect(['\x1b]52;c;aGk=\x07'], emulator()), [{ type: 'clipboard', text: 'hi' }]);
  });

  needing(name)(`${name}: a wide character stays wide when a mark joins it`, (t) => {
    t.like(render('界\u0301x', { emulator }).cell(0, 0), { text: '界\u0301', width: 2 });
  });

  needing(name)(`${name}: a Shell draws on it`, async (t) => {
    const shell = await Shell.open({ shell: 'bash', emulator });
    t.teardown(() => shell.close());
    t.is((await shell.run('printf "%s\\n" 👩‍💻x')).text, '👩‍💻x\n');
    t.deepEqual([shell.screen.engine, shell.screen.findAll('x').at(-1).x], [name, 4]);
  });
}

for (const [name, emulator] of Object.entries({ emulate, xtermjs })) {
  for (const reset of ['\x1bc', { type: 'reset' }]) {
    test(`${name}: a reset ends a synchronised update (${reset.type ?? 'RIS'})`, (t) => {
      const [{ screen }] = collect(['old\x1b[?2026h half', reset, 'new', FRAME], emulator());
      t.is(screen.text().trim(), 'new');
    });
  }
}

test("an emulator of the user's is called with the size, and sees every input", async (t) => {
  const seen = [];
  const emulator = (settings) => {
    seen.push(settings);
    return pipe(
      tap((input) => input instanceof Uint8Array && seen.push(String(Buffer.from(input)))),
      emulate(settings),
    );
  };
  const terminal = await Terminal.launch('printf', ['hi'], { emulator, cols: 30 });
  t.teardown(() => terminal.close());
  await terminal.waitForText('hi');
  t.deepEqual(seen, [{ cols: 30, rows: 24 }, 'hi']);
});

test('what cannot be an emulator, or cannot go with one, is a TypeError', async (t) => {
  const refuses = (options, message) => t.throws(() => screen(options), { instanceOf: TypeError, message });
  refuses({ emulator: 'libvterm' }, /must be a function.*emulator: libvterm/);
  refuses({ emulator: xtermjs() }, /function itself/);
  refuses({ emulator: xtermjs, widths: 'cluster' }, /cannot follow `widths`/);
  refuses({ emulator: xtermjs, checksums: true }, /cannot follow `checksums`/);
  const late = (settings) => pipe(emulate(settings), delay(0));
  await t.throwsAsync(Terminal.launch('true', [], { emulator: late }), { instanceOf: TypeError, message: /at once/ });
});

const textOf = (frame) => frame.text();
/** Where an engine parts from the model: what to look at, and what the engine shows. `enginesAgree` keeps clear of these. */
const QUIRKS = [
  ['libvterm', 'a screen of one row keeps no scrollback', 'a\r\n', { rows: 1 }, (frame) => frame.scrollback, []],
  [
    'libvterm',
    'the cursor stays at the start of a wide character at the margin',
    'ab界',
    {},
    (frame) => frame.cursor.x,
    2,
  ],
  ['libvterm', 'on two columns, a wrap stays pending over a scroll', 'a界\r\nx', { cols: 2 }, textOf, '\nx'],
  ['libvterm', 'half of a wide character stays when the other is overwritten', '界\x1b[2Gx', {}, textOf, '界x\n'],
  ['libvterm', 'inserting a line does not return the carriage', 'ab\x1b[Lx', {}, textOf, '  x\nab'],
  [
    'xterm',
    'the blank half of a wide character keeps the pen',
    '\x1b[31m界\x1b[2Gx',
    {},
    (frame) => frame.cell(0, 0).fg,
    'red',
  ],
  ['xterm', 'a scroll down ignores the background', '\x1b[44m\x1b[T', {}, (frame) => frame.cell(0, 0).bg, undefined],
];

for (const [name, title, input, size, look, expected] of QUIRKS) {
  needing(name)(`a quirk of ${name}: ${title}`, (t) => {
    const seen = (emulator) => look(render(input, { cols: 4, rows: 2, ...size, emulator }));
    t.deepEqual(seen(EMULATORS[name]), expected);
    t.notDeepEqual(seen(EMULATORS.builtin), expected);
  });
}

test('a quirk of xterm: while a wrap is pending, it reports the cursor past the margin', (t) => {
  const report = (emulator) => repliesTo('abcd\x1b[6n', { cols: 4, emulator });
  t.deepEqual([report(xtermjs), report(EMULATORS.builtin)], [['\x1b[1;5R'], ['\x1b[1;4R']]);
});
