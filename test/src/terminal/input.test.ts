import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { openShell } from '../../helpers/shells.js';
import { ROOT } from '../../helpers/system.js';

const program = (name) => join(ROOT, `test/fixtures/programs/${name}.js`);

async function launch(t, file, ...args) {
  const terminal = await Terminal.launch(file, args, { timeoutMs: 60_000 });
  t.teardown(() => terminal.close());
  await terminal.waitForText('ready');
  return terminal;
}

const readlineSees = test.macro(async (t, args: string[], act: (terminal: Terminal) => unknown, expected: string) => {
  const terminal = await launch(t, process.execPath, program('readline-keys'), ...args);
  await act(terminal);
  await terminal.type('q');
  await terminal.waitForExit();
  t.is(terminal.screen.text().trimEnd(), `ready\n${expected}`);
});

test('Escape and a letter are two keys', readlineSees, [], (it) => it.press('Escape', 'x'), '<escape><x>');
test(
  'Escape is a key of its own for a program that ticks',
  readlineSees,
  ['tick'],
  (it) => it.press('Esc'),
  '<escape>',
);
test('an ESC within typed text brings no pause', readlineSees, [], (it) => it.type('\x1bx'), '<alt+x>');

test('in a shell, Escape and then typed text are two keys', async (t) => {
  const command = (await openShell(t)).shell.run(`'${process.execPath}' '${program('readline-keys')}'`);
  let seen = '';
  for await (const text of command) {
    if (!seen.includes('ready') && (seen + text).includes('ready')) {
      command.press('Escape');
      command.type('xq');
    }
    seen += text;
  }
  t.regex(seen, /<escape><x>/);
});

/** What a program that sets each of these modes in turn reads, with a comma after each turn. */
async function received(t, turns, act) {
  const script = `stty -echo -icanon; for modes; do printf "$modes\\e[Hready $((++n))"; read -rd , got; all+="$got,"; done
    printf '\\e[2J\\e[H%s' "\${all//$'\\e'/^}"`;
  const terminal = await launch(t, 'bash', '-c', script, 'bash', ...turns);
  for (const index of turns.keys()) {
    await terminal.waitForText(`ready ${index + 1}`);
    await act(terminal);
    await terminal.type(',');
  }
  await terminal.waitForExit();
  return terminal.screen.text().trimEnd();
}

test('the wheel is arrow keys only in alternate scroll mode, on the alternate screen, without the mouse', async (t) => {
  const turns = ['\\e[?1007h', '\\e[?1049h', '\\e[?1h', '\\e[?1000;1006h', '\\e[?1000;1007l'];
  const sent = await received(t, turns, async (terminal) => {
    await terminal.wheel(0, 0, 2);
    await terminal.wheel(0, 0, -1);
  });
  t.is(sent, ',^[B^[B^[A,^OB^OB^OA,^[<65;1;1M^[<65;1;1M^[<64;1;1M,,');
});

test('focus and blur are reported only to a program that has asked', async (t) => {
  const sent = await received(t, ['', '\\e[?1004h', '\\e[?1004l'], async (terminal) => {
    await terminal.blur();
    await terminal.focus();
  });
  t.is(sent, ',^[O^[I,,');
});

test('bells are counted and copies kept, and a wait notices both though nothing is drawn', async (t) => {
  const script = String.raw`stty -echo; echo ready; read; printf '\a\a'; read; printf '\e]52;c;aMOpbGxv\a'; read`;
  const terminal = await launch(t, 'bash', '-c', script);
  t.deepEqual([terminal.bells, terminal.clipboard], [0, undefined]);
  await Promise.all([terminal.waitFor(() => terminal.bells === 2), terminal.press('Enter')]);
  await Promise.all([terminal.waitFor(() => terminal.clipboard), terminal.press('Enter')]);
  t.deepEqual([terminal.bells, terminal.clipboard], [2, 'héllo']);
});
