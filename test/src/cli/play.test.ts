import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { PTYRX } from '../../helpers/built.js';
import { needing } from '../../helpers/programs.js';
import { execute, scratchFolder } from '../../helpers/system.js';

function tapeOf(t, ...lines) {
  const cwd = scratchFolder(t);
  writeFileSync(join(cwd, 'a.tape'), lines.join('\n'));
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  return {
    cwd,
    read,
    pages: () => read('a.txt').split(`${'─'.repeat(80)}\n`),
    play: (...flags) =>
      execute(process.execPath, [PTYRX, 'play', ...flags, 'a.tape'], { cwd, env: { ...process.env, HOME: cwd } }),
  };
}

test.serial("outputs have the tape's times, and nothing that is hidden or secret", async (t) => {
  const { play, read, pages } = tapeOf(
    t,
    'Output a.txt Output out/a.cast Set Rows 4 Set TypingSpeed 0',
    'Env API_TOKEN "zq81Xk29fj3LmPw7"',
    'Hide Type "echo set-up; clear" Enter Wait /^>$/ Show',
    'Type@20ms ": zq81Xk29fj3LmPw7" Sleep 40ms Hide Enter',
    'Copy "seq 11 19" Paste Enter Wait+Screen /19\\n>/ Show',
    'ScrollUp 5 Screenshot up.svg ScrollDown 9',
  );
  t.like(await play(), { code: 0, stderr: '' });
  t.deepEqual(pages().slice(-4), ['12\n13\n14\n15\n', '12\n13\n14\n15\n', '17\n18\n19\n>\n', '']);
  t.regex(read('up.svg'), />12</);
  t.regex(read('out/a.cast'), /: •{16}/);
  t.notRegex(read('out/a.cast') + read('a.txt'), /set-up|zq8/);
  t.is(JSON.parse(read('out/a.cast').trim().split('\n').at(-1))[0], 0.4);
});

for (const shell of ['bash', 'zsh', 'fish'])
  needing(shell)(`${shell} has the plain prompt, and leaves no history (slow)`, async (t) => {
    const { cwd, play, pages } = tapeOf(
      t,
      `Output a.txt Set Shell ${shell} Type@0 "echo hi" Enter Wait+Screen /hi\\n>/`,
    );
    for (const rc of ['.bashrc', '.zshrc']) writeFileSync(join(cwd, rc), 'echo from-rc');
    t.like(await play(), { code: 0 });
    t.is(pages().at(-2).trimEnd(), '> echo hi\nhi\n>');
    t.notRegex(readdirSync(cwd, { recursive: true }).join(), /history/);
  });

test.serial('a wait that fails has its line and the screen, and the old output stays', async (t) => {
  const { cwd, play, read } = tapeOf(t, 'Output a.txt', 'Run "echo here; cat"', 'Expect "here"', 'Wait@10ms /gone/');
  writeFileSync(join(cwd, 'a.txt'), 'old');
  const { code, stderr } = await play();
  t.regex(stderr, /a\.tape:4:1: Timed out.*│ here/s);
  t.deepEqual([code, read('a.txt')], [1, 'old']);
});

test.serial('what is missing is refused before anything runs, but not by --check (slow)', async (t) => {
  for (const [line, message] of [
    ['Require no-such-tool', /1:9: .*install no-such-tool/],
    ['Run "./no-such-tool -x"', /Build it first/],
    ['Output a.tape/a.txt', /1:8: Cannot write/],
    ['Paste', /needs a Copy/],
    ['Output a.jpg', /1:8: .*\.gif/],
    ['Output a.txt Hide', /Add a Show/],
  ]) {
    const { cwd, play } = tapeOf(t, line, 'Type@0 ">ran" Enter Sleep 200ms');
    t.regex((await play()).stderr, message);
    t.deepEqual(readdirSync(cwd), ['a.tape']);
    if (line.startsWith('Require')) t.like(await play('--check'), { code: 0, stderr: '' });
  }
});

test.serial('a terminal shows the progress, and Ctrl+C leaves no process and no file', async (t) => {
  const { cwd, read } = tapeOf(t, 'Output a.txt', 'Run "echo $$ >pid; echo up; sleep 99"', 'Expect "up"', 'Sleep 99');
  await using terminal = await Terminal.launch(process.execPath, [PTYRX, 'play', 'a.tape'], { cwd });
  await terminal.waitForText('Playing line 4: step 2 of 2');
  await terminal.press('Ctrl+C');
  t.like(await terminal.waitForExit(), { exitCode: 130 });
  t.deepEqual(readdirSync(cwd), ['a.tape', 'pid']);
  t.throws(() => process.kill(Number(read('pid')), 0), { code: 'ESRCH' });
});
