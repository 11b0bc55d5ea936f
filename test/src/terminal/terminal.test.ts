import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { lastValueFrom, map, toArray } from 'rxjs';
import { needing, onLinux, pathOf } from '../../helpers/programs.js';
import { EMULATORS } from '../../helpers/streams.js';
import { ROOT, scratchFolder } from '../../helpers/system.js';

async function launch(t, file, args, options) {
  const terminal = await Terminal.launch(file, args, {
    timeoutMs: 60_000,
    ...options,
    env: { LANG: 'C.UTF-8', LC_ALL: undefined, ...options?.env },
  });
  t.teardown(() => terminal.close());
  return terminal;
}

const sh = (t, script, options) => launch(t, 'bash', ['-c', script], options);

/** What a program that has set these modes reads. */
async function received(t, modes, act, options) {
  const terminal = await launch(
    t,
    process.execPath,
    [join(ROOT, 'test/fixtures/programs/echo-input.js'), modes],
    options,
  );
  await terminal.waitForText('ready');
  await act(terminal);
  await terminal.write('.');
  await terminal.waitForExit();
  return Buffer.from(terminal.screen.text({ joinWrapped: true }).split('\n')[1], 'hex').toString('latin1');
}

for (const [engine, emulator] of Object.entries(EMULATORS)) {
  needing(engine, 'vim')(`${engine}: vim edits, moves, takes the mouse, resizes and saves`, async (t) => {
    const cwd = scratchFolder(t);
    writeFileSync(join(cwd, 'f'), 'one two\nthree four\n');
    const settings = 'set mouse=a ttymouse=sgr ruler noshowmode';
    const vim = await launch(t, pathOf('vim'), ['-N', '-u', 'NONE', '-i', 'NONE', '-n', '--cmd', settings, 'f'], {
      cwd,
      emulator,
    });
    await vim.waitForText('three four');
    await vim.press('ArrowDown', 'ArrowRight');
    await vim.waitForText(/\b2,2\b/);
    await vim.type('rH');
    await vim.clickText('two');
    await vim.waitForText(/\b1,5\b/);
    await vim.type('i');
    await vim.paste('界 ');
    await vim.waitForText('one 界 two');
    await vim.press('Ctrl+C');
    await vim.waitForText(/\b1,8-7\b/);
    await vim.resize(50, 10);
    // vim can miss a SIGWINCH that comes just before it blocks, and then sees it with the next key.
    await vim.press('Ctrl+L');
    await vim.waitFor((screen) => screen.find(/\b1,8-7\b/)?.y === 9);
    await vim.type(':echo &columns . "x" . &lines\n');
    await vim.waitForText('50x10');
    await vim.type(':wq\n');
    t.is((await vim.waitForExit()).exitCode, 0);
    t.is(readFileSync(join(cwd, 'f'), 'utf8'), 'one 界 two\ntHree four\n');
    t.is(vim.screen.engine, engine);
  });

  needing(engine, 'less')(`${engine}: less pages and searches`, async (t) => {
    const cwd = scratchFolder(t);
    writeFileSync(join(cwd, 'f'), Array.from({ length: 200 }, (_, index) => `row ${index + 1}.\n`).join(''));
    const less = await launch(t, pathOf('less'), ['f'], { cwd, emulator, env: { LESS: undefined, LESSHISTFILE: '-' } });
    await less.waitForText('row 23.');
    await less.press('PageDown');
    await less.waitForText('row 46.');
    await less.waitForNoText('row 23.');
    await less.type('/row 150\n');
    await less.waitFor((screen) => screen.find('row 150.')?.y === 0 && screen.find('row 172.'));
    t.like(less.screen.find('row 150.'), { x: 0, style: { inverse: true } });
    await less.press('q');
    t.is((await less.waitForExit()).exitCode, 0);
  });

  needing(engine, 'whiptail')(`${engine}: a whiptail menu`, async (t) => {
    const menu = await sh(
      t,
      `echo "chose $('${pathOf('whiptail')}' --output-fd 3 --menu Pick 12 40 3 a Apple b Banana c Cherry 3>&1 >/dev/tty)"`,
      { emulator },
    );
    await menu.waitForText('<Cancel>');
    await menu.waitFor((screen) => screen.find('Apple')?.style.bg === 'red');
    await menu.press('ArrowDown');
    await menu.waitFor((screen) => screen.find('Banana')?.style.bg === 'red');
    await menu.press('Enter');
    t.is((await menu.waitForText(/chose \w+/)).text, 'chose b');
  });
}

test.serial('keys and chords are sent in their classic encodings', async (t) => {
  const keys = {
    Enter: '\r',
    tab: '\t',
    Backspace: '\x7f',
    Esc: '\x1b',
    Space: ' ',
    a: 'a',
    'Shift+a': 'A',
    '+': '+',
    'Alt++': '\x1b+',
    ArrowLeft: '\x1b[D',
    Home: '\x1b[H',
    PageDown: '\x1b[6~',
    Delete: '\x1b[3~',
    F1: '\x1bOP',
    F5: '\x1b[15~',
    F12: '\x1b[24~',
    'Ctrl+C': '\x03',
    'ctrl+[': '\x1b',
    'Ctrl+Space': '\0',
    'Shift+Tab': '\x1b[Z',
    'Alt+x': '\x1bx',
    'Ctrl+Alt+d': '\x1b\x04',
    'Ctrl+ArrowRight': '\x1b[1;5C',
    'Shift+F5': '\x1b[15;2~',
    'Alt+F1': '\x1b[1;3P',
  };
  t.is(await received(t, '', (terminal) => terminal.press(...Object.keys(keys))), Object.values(keys).join(''));
});

test.serial('input honours the modes', async (t) => {
  const act = async (terminal) => {
    await terminal.press('Up', 'Shift+Up');
    await terminal.type('a\n');
    await terminal.paste('b\nc\x1b\x1b[201~');
  };
  t.is(await received(t, '', act), '\x1b[A\x1b[1;2Aa\rb\rc\x1b\x1b[201~');
  t.is(await received(t, '\x1b[?1;2004h\x1b[20h', act), '\x1bOA\x1b[1;2Aa\r\n\x1b[200~b\rc[201~\x1b[201~');
});

onLinux()('each key arrives in a read of its own, and other input keeps its place', async (t) => {
  const terminal = await launch(t, process.execPath, [join(ROOT, 'test/fixtures/programs/list-reads.js')], {
    cols: 200,
  });
  await terminal.waitForText('ready');
  await terminal.type('Be\u0301\x1b[A\r\n');
  await terminal.press('Tab', 'Tab', 'Escape', 'j');
  await Promise.all([terminal.paste('one two'), terminal.press('x'), terminal.write('!'), terminal.press('q')]);
  await terminal.waitForExit();
  const [greeting, reads] = terminal.screen.text().split('\n');
  t.is(greeting, 'ready');
  t.deepEqual(JSON.parse(reads).slice(0, 9), ['B', 'e\u0301', '\x1b[A', '\r', '\t', '\t', '\x1b', 'j', 'one two']);
  t.is(JSON.parse(reads).slice(9).join(''), 'x!');
});

onLinux()('a key is encoded for the modes that the keys before it have caused', async (t) => {
  const terminal = await sh(
    t,
    `stty raw -echo; echo ready; read -rn1; printf '\\033[?1h'; read -rn3; echo "\${REPLY:1}"`,
  );
  await terminal.waitForText('ready');
  await terminal.press('x', 'ArrowUp');
  await terminal.waitForExit();
  t.regex(terminal.screen.text(), /OA/);
});

test.serial('a long text arrives whole', async (t) => {
  const terminal = await sh(t, 'stty raw -echo; echo ready; head -c 100001 | tr -d x | od -An -c');
  await terminal.waitForText('ready');
  await terminal.type(`${'x'.repeat(100_000)}\n`);
  await terminal.waitForExit();
  t.regex(terminal.screen.text(), /^ready\s+\\r\s*$/);
});

test.serial('keys reach a program that never reads, and one that has gone holds nobody up', async (t) => {
  const deaf = await sh(t, 'echo ready; exec sleep 600');
  await deaf.waitForText('ready');
  await deaf.type('echoed by the tty');
  await deaf.waitForText('echoed by the tty');
  await deaf.press('Ctrl+C');
  t.is((await deaf.waitForExit()).signal, 'SIGINT');
  const closing = await sh(t, 'exec sleep 600');
  await Promise.all([closing.type('never read'), closing.close()]);
});

test.serial('the mouse follows the protocol that the program asked for', async (t) => {
  const act = async (terminal) => {
    await terminal.drag({ x: 0, y: 0 }, { x: 2, y: 1 }, { button: 'right', ctrl: true });
    await terminal.hover(1, 1);
    await terminal.wheel(0, 0, -1);
  };
  const click = (terminal) => terminal.click(199, 1);
  await t.throwsAsync(received(t, '', act), { message: /not asked for the mouse/ });
  t.is(await received(t, '\x1b[?1000h', act), '\x1b[M2!!\x1b[M3#"\x1b[M`!!');
  t.is(await received(t, '\x1b[?1002;1006h', act), '\x1b[<18;1;1M\x1b[<50;2;2M\x1b[<50;3;2M\x1b[<18;3;2m\x1b[<64;1;1M');
  t.is(await received(t, '\x1b[?1003;1015h', (terminal) => terminal.hover(1, 2)), '\x1b[67;2;3M');
  t.is(await received(t, '\x1b[?1000h', click, { cols: 200 }), '\x1b[M \xe8"\x1b[M#\xe8"');
  t.is(await received(t, '\x1b[?1000;1005h', click, { cols: 200 }), '\x1b[M \xc3\xa8"\x1b[M#\xc3\xa8"');
});

test.serial('bad input is refused, and nothing of it is sent', async (t) => {
  const act = async (terminal) => {
    await t.throwsAsync(terminal.press('a', 'PageDwn'), {
      name: 'UnknownKeyError',
      message: /"PageDwn".*Did you mean "PageDown"/,
    });
    await t.throwsAsync(terminal.press('Crtl+C'), { message: /Did you mean "Ctrl"/ });
    await t.throwsAsync(terminal.press('ctrl-c'), { message: /Did you mean "ctrl\+c"/ });
    await t.throwsAsync(
      terminal.waitFor(async () => false),
      { instanceOf: TypeError, message: /synchronous/ },
    );
    await t.throwsAsync(terminal.click(0, 24), { instanceOf: RangeError, message: /\(0, 24\)/ });
    await t.throwsAsync(terminal.click(250, 0), { instanceOf: RangeError, message: /222/ });
    await t.throwsAsync(terminal.resize(0, 0), { instanceOf: RangeError });
  };
  t.is(await received(t, '\x1b[?1000h', act, { cols: 300 }), '');
  await t.throwsAsync(Terminal.launch('no-such-program'), { code: 'PROGRAM_NOT_FOUND' });
  await t.throwsAsync(Terminal.launch('true', [], { record: '/no/such/folder' }), { name: 'FileError' });
});

test.serial('a wait that fails says what it wanted, and shows the screen', async (t) => {
  const terminal = await sh(t, 'echo Loading; read; exit 3', { cols: 20, rows: 5 });
  await terminal.waitForText('Loading');
  const message = 'Timed out after 1 ms waiting for the text "Ready".\n\nThe screen (20x5):\n│ Loading';
  await t.throwsAsync(terminal.waitForText('Ready', { timeoutMs: 1 }), { name: 'WaitError', code: 'TIMEOUT', message });
  await t.throwsAsync(terminal.waitForNoText(/Load/, { timeoutMs: 1 }), { message: /the pattern \/Load\/ to go/ });
  await t.throwsAsync(terminal.waitForExit({ signal: AbortSignal.abort() }), { code: 'ABORTED' });
  const waiting = terminal.waitFor((screen) => screen.title, { description: 'a title', timeoutMs: Infinity });
  await terminal.press('Enter');
  await t.throwsAsync(waiting, {
    code: 'EXITED',
    message: /^Waited for a title, but the program exited with code 3\..*Loading/s,
  });
  t.like(await terminal.waitForText('Loading'), { x: 0, y: 0 });
  await t.throwsAsync(terminal.waitForText('Ready'), { code: 'EXITED' });
});

test.serial('text is found across a soft wrap, and in the last output before the exit', async (t) => {
  const terminal = await sh(t, 'seq 5000; printf "0123456789 all done"', { cols: 14 });
  t.like(await terminal.waitForText('all done'), { x: 11, y: 22, end: { x: 4, y: 23 } });
});

test.serial('waitForIdle ignores redraws that change nothing, and fails for a screen that never rests', async (t) => {
  const still = await sh(t, 'while :; do printf "\\rsame"; sleep .01; done');
  await still.waitForText('same');
  t.is((await still.waitForIdle()).text().trim(), 'same');
  const busy = await sh(t, 'while :; do echo $RANDOM; done');
  await t.throwsAsync(busy.waitForIdle({ quietMs: 60_000, timeoutMs: 50 }), {
    code: 'TIMEOUT',
    message: /stay the same/,
  });
  busy.kill();
  await t.notThrowsAsync(busy.waitForIdle({ quietMs: 60_000 }));
  t.is((await (await sh(t, 'read')).waitForIdle()).text().trim(), '');
});

test.serial('every synchronised frame is offered, and none half drawn', async (t) => {
  const frames = Array.from(
    { length: 50 },
    (_, index) => `\\033[?2026h\\033[H\\033[2Jhalf\\033[6n\\rframe ${index}\\033[?2026l`,
  ).join('');
  const terminal = await sh(t, `stty -echo; printf '${frames}'`);
  const seen = await lastValueFrom(
    terminal.frames$.pipe(
      map((frame) => frame.text().trim()),
      toArray(),
    ),
  );
  t.deepEqual(
    [...new Set(seen)].filter(Boolean),
    Array.from({ length: 50 }, (_, index) => `frame ${index}`),
  );
});

test.serial('a frame that never ends is shown after its time-out', async (t) => {
  const terminal = await sh(t, "printf 'old\\033[?2026h\\rstuck'; read");
  t.is((await terminal.waitForText('stuck')).text, 'stuck');
  t.regex(terminal.snapshot(), /^┌ 80x24\n│stuck\n/);
  await terminal[Symbol.asyncDispose]();
  t.is((await terminal.exited).signal, 'SIGHUP');
});
