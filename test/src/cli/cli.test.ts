import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { PTYRX } from '../../helpers/built.js';
import { execute, fixture, scratchFolder } from '../../helpers/system.js';

const ptyrx = (args, options) => execute(PTYRX, args, options);
const run = (args, options) => ptyrx(['run', '--shell', 'bash', ...args], options);
const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test.serial('run: one shell, plain text, and the last exit code', async (t) => {
  t.deepEqual(await run(['cd /usr; x=1', 'printf "\\033[1m$x"; sleep .3; pwd', '(exit 3)']), {
    code: 3,
    stdout: '1/usr\n',
    stderr: '',
  });
  const { stdout } = await run(['--json', '--timeout', '500', '--size', '50x9', 'stty size', 'sleep 600']);
  t.like(jsonLines(stdout), [
    { commandLine: 'stty size', exitCode: 0, output: '9 50\r\n', text: '9 50\n', signal: null },
    { signal: 'SIGINT', stoppedBy: 'timeout' },
  ]);
  t.is((await run(['printf x; sleep .3; echo', 'echo y'])).stdout, 'x\ny\n');
  t.regex((await run(['--timeout', '50', 'sleep 600'])).stderr, /ran past --timeout 50/);
});

test.serial('run: questions are answered from standard input, and nothing hangs', async (t) => {
  t.is(
    (await run(['read -p "A? " a; read -sp "B? " b; echo "$a$b"; cat; echo end'], { input: 'x\ny\n' })).stdout,
    'A? x\nB? xy\nend\n',
  );
  const fullscreen = await run(["printf '\\033[?1049h'; sleep 600"]);
  t.is(fullscreen.code, 130);
  t.regex(fullscreen.stderr, /full-screen program/);
});

test.serial('screen: the final screen as text, JSON and pictures', async (t) => {
  const cwd = scratchFolder(t);
  t.is((await ptyrx(['screen', '--', 'printf', 'abc\\rX\\n--json'])).stdout, 'Xbc\n--json\n');
  const { stdout } = await ptyrx(
    ['screen', '--json', '--size', '10x2', '--svg', 'a.svg', '--png', 'a.png', '--', 'echo', 'hi'],
    { cwd },
  );
  t.like(JSON.parse(stdout), { width: 10, height: 2, cursor_row: 1 });
  t.regex(readFileSync(join(cwd, 'a.svg'), 'utf8'), />hi<\/text>/);
  t.is(readFileSync(join(cwd, 'a.png'), 'latin1').slice(1, 4), 'PNG');
});

test.serial('screen: tells of a program that was killed', async (t) => {
  const result = await ptyrx(['screen', '--', 'sh', '-c', 'echo ready; kill -KILL $$']);
  t.like(result, { code: 137, stdout: 'ready\n', stderr: 'ptyrx: The program was killed by SIGKILL.\n' });
});

test.serial('screen: keys and a text to wait for', async (t) => {
  const program = ['sh', '-c', 'printf "> "; read x; echo "got $x"; sleep 600'];
  t.is(
    (await ptyrx(['screen', '--keys', "'a b' c Backspace Enter", '--wait-for', 'got', '--', ...program])).stdout,
    '> a b\ngot a b\n',
  );
  const { code, stderr } = await ptyrx(['screen', '--wait-for', 'never', '--', 'echo', 'bye']);
  t.is(code, 1);
  t.regex(stderr, /^ptyrx: Waited for the text "never".*│ bye/s);
});

test.serial('record, and then screen and commands on the recording', async (t) => {
  const cwd = scratchFolder(t);
  const script = `read x; printf '\\033]633;E;a\\\\x0a\\\\x1bb\\a\\033]633;C\\a%s!\\033]633;D;4\\a' $x; exit 5`;
  t.like(await ptyrx(['record', '--size', '20x3', 'run', '--', 'sh', '-c', script], { cwd, input: 'hi\n' }), {
    code: 5,
    stderr: '',
  });
  t.is((await ptyrx(['screen', 'run'], { cwd })).stdout, 'hi\nhi!\n');
  t.is((await ptyrx(['commands', 'run'], { cwd })).stdout, '4\t-\ta\\n^[b\n');
  t.regex((await ptyrx(['record', 'run', '--', 'true'], { cwd })).stderr, /exists.*--force/);
});

test.serial('record in a real terminal passes keys and resizes on', async (t) => {
  const cwd = scratchFolder(t);
  const terminal = await Terminal.launch(
    PTYRX,
    [
      'record',
      'run.cast',
      '--',
      'bash',
      '-c',
      "trap 'stty size' WINCH; echo up; until [ $k ]; do read -rn1 -t .05 k; done",
    ],
    { cwd, cols: 40, rows: 6, timeoutMs: 60_000 },
  );
  await terminal.waitForText('up');
  await terminal.resize(30, 5);
  await terminal.waitForText('5 30');
  await terminal.press('q');
  await terminal.waitForExit();
  t.regex(readFileSync(join(cwd, 'run.cast'), 'utf8'), /"width":40,"height":6.*"r","30x5"/s);
});

test.serial('commands: a raw log, from a file or standard input', async (t) => {
  const [{ input, commands }] = fixture('streams.json');
  const file = join(scratchFolder(t), 'log');
  writeFileSync(file, input);
  t.deepEqual(
    jsonLines((await ptyrx(['commands', '--json', file])).stdout).map(({ commandLine }) => commandLine),
    commands.map(({ commandLine }) => commandLine),
  );
  t.regex((await ptyrx(['commands', '-'], { input })).stdout, /^0\t\/home\/demo\techo hello\n/);
  t.regex((await ptyrx(['commands', '-'], { input: 'plain' })).stderr, /no commands found/);
});

test.serial('a mistake gives one clear line and code 1', async (t) => {
  for (const [args, message, input] of [
    [['commands', 'absent.log'], /Cannot read "absent.log"/],
    [['commands', '-'], /Line 2 of the recording/, '{"version": 2, "width": 9, "height": 9}\noops\n'],
    [['screen', '--size', 'big', 'true'], /COLSxROWS/],
    [['screen', '--', 'no-such-program'], /not found/],
    [['run', '--shell', 'tcsh', 'true'], /not supported/],
    [['run', '--via', '"open', 'true'], /quote is not closed/],
    [['mcp', '--budget', '5'], /at least 1000/],
  ]) {
    const { code, stderr } = await ptyrx(args, { input });
    t.deepEqual([code, stderr.trim().split('\n').length], [1, 1]);
    t.regex(stderr, message);
  }
});
