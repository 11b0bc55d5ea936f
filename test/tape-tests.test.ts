// `ptyrx test`, as its users run it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import test from 'ava';
import { PTYRX } from './helpers/built.js';
import { needing, pathOf } from './helpers/programs.js';
import { execute, ROOT, scratchFolder } from './helpers/system.js';

function project(t, files) {
  const cwd = scratchFolder(t);
  const write = (name, text) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  return {
    write,
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    list: (name) => readdirSync(join(cwd, name)).sort(),
    run: (args, env) => execute(process.execPath, [PTYRX, 'test', ...args], { cwd, env: { CI: '', ...env } }),
  };
}

test.serial('each tape of a folder gets its verdict, with the line, the screen and a trace', async (t) => {
  const { run, read, list } = project(t, {
    't/good.tape': `Output a.gif\nSource t/ask.tape\nType@9s "Ada" Enter\nExpect row -1 "Hi, Ada"\nExpect exit 0`,
    't/ask.tape': `Run "printf Name:; read n; echo Hi, $n"\nWait /Name:/`,
    't/in/wrong.tape': `Run "echo '<a> & ]]>'"\n\nExpect "Goodbye"`,
    't/late-crash.tape': `Run "cd . && sh -c 'echo up; read n; kill -SEGV $$' && true"\nExpect "up"\nEnter\nSleep 1`,
    't/piped-crash.tape': `Run "sh -c 'kill -ABRT $$' | cat; echo done"\nExpect exit 0`,
    't/meant-crash.tape': `Run "sh -c 'kill -KILL $$'"\nExpect exit 137`,
    't/absent.tape': `Run "exit 3"\nExpect not "error"`,
    't/secret.tape': `Run "stty -echo; printf Password:; read p; echo got $p"\nExpect "Password:"\nType "hunter2222" Enter\nExpect "no"`,
    't/idle.tape': 'Type "true" Enter',
    't/node_modules/other.tape': 'Not a tape',
  });
  const { code, stdout } = await run(['t', './t/good.tape', '--junit', 'out/report.xml']);
  t.is(code, 1);
  t.regex(stdout, /^2 passed, 6 failed$/m);
  t.regex(stdout, /wrong\.tape:3:1: Waited for .*"Goodbye".*exited with code 0[\s\S]*?│ <a> & \]\]>\n\nTrace: /);
  t.regex(stdout, /late-crash\.tape:4:1: The program was killed by SIGSEGV/);
  t.regex(stdout, /piped-crash\.tape:2:1: .*exited with code 134/);
  t.regex(stdout, /absent\.tape:2:1: .*\n.*proves no absence.*Expect exit/);
  t.regex(stdout, /idle\.tape: The tape asserts nothing/);
  t.deepEqual(list('.'), ['out', 'ptyrx-traces', 't']);

  const report = read('out/report.xml');
  t.true(report.includes('tests="8" failures="6"') && report.includes('│ &#60;a&#62; &#38; ]]&#62;\n'));
  const traces = list('ptyrx-traces').map((name) => read(`ptyrx-traces/${name}`));
  t.true(traces.some((trace) => trace.includes('"file":"t/in/wrong.tape","line":3')));
  t.false([stdout, report, ...traces].join().includes('hunter2222'));
});

test.serial('a snapshot lies beside its tape, fails in CI until stored, and changes only with -u', async (t) => {
  const tape = (word) =>
    `Set Columns 20 Set Rows 2\nRun "echo ${word} 42"\nExpect exit 0\nSnapshot "../up" mask /\\d+/`;
  const { run, read, write, list } = project(t, { 't/a.tape': tape('one') });
  const file = 't/a.%2e%2e%2fup.txt';
  t.regex((await run(['t'], { CI: 'true' })).stdout, /a\.tape:4:1: No snapshot is stored/);
  t.deepEqual(list('t'), ['a.tape']);
  t.like(await run(['t']), { code: 0 });
  t.is(read(file), '┌ 20x2\n│one ▒▒\n│\n└ cursor 0,1\n');

  write(file, `\ufeff${read(file).replaceAll('\n', '\r\n')}`);
  t.like(await run(['t'], { CI: 'true' }), { code: 0 });
  write('t/a.tape', tape('two'));
  t.regex((await run(['t'])).stdout, /\n- │one ▒▒\n\+ │two ▒▒\n/);
  t.like(await run(['-u', 't']), { code: 0 });
  t.regex(read(file), /│two/);
});

test.serial('nothing runs if a tape has a mistake, or a path has no tape', async (t) => {
  const { run, list } = project(t, {
    'a.tape': 'Run "touch ran"\nExpect exit 0',
    'b.tape': 'Expcet "x"',
    'c/notes': '',
  });
  const [mistake, empty] = [await run(['.']), await run(['a.tape', 'c'])];
  t.regex(mistake.stdout, /b\.tape:1:1: /);
  t.regex(empty.stderr, /No tape was found in c/);
  t.deepEqual([mistake.code, empty.code, list('.')], [1, 1, ['a.tape', 'b.tape', 'c']]);
});

needing(
  'fzf',
  'lazygit',
  'git',
)('tapes test the real fzf and lazygit (slow)', async (t) => {
  const PATH = [process.env.PATH, ...['fzf', 'lazygit', 'git'].map((name) => dirname(pathOf(name)))].join(delimiter);
  const { stdout } = await project(t, {}).run([join(ROOT, 'test/tapes')], { PATH, CI: 'true' });
  t.regex(stdout, /^2 passed, 0 failed$/m);
});
