import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { PTYRX_BIN } from '../../../helpers/built.js';
import { project } from '../../../helpers/keeper.js';
import { connectTo } from '../../../helpers/mcp-client.js';
import { execute, isAlive } from '../../../helpers/system.js';

test('stdin is bytes, a refusal with --json is JSON, and a flag that cannot hold is refused', async (t) => {
  const { cwd, shell } = project(t);
  const input = Buffer.of(0xef, 0xbb, 0xbf, 0x8b, 0, 0xe9);
  await shell(['run', 'main', 'cat >copy', '--stdin'], { input });
  t.deepEqual(readFileSync(join(cwd, 'copy')), input);
  for (const [words, error] of [
    [['wait', 'absent'], /no shell "absent".*needs the same --via/],
    [['run', 'absent', 'true'], /Open shells: main.*--open/],
    [['run', 'main', 'true', '--via', 'env'], /With --via, give another name/],
    [['wait', 'main', '--timeout', 'soon'], /whole number/],
    [['run', 'main', 'touch ran', '--size', '9x9'], /open already.*not run/],
  ]) {
    const { code, stdout } = await shell([...words, '--json']);
    t.is(code, 125);
    t.regex(JSON.parse(stdout).error, error);
  }
});

test('a repeated --keys adds to the keys (slow)', async (t) => {
  const { ask } = project(t);
  await ask(['run', 'main', 'read word; echo "[$word]"']);
  t.regex((await ask(['send', 'main', '--keys', 'a b', '--keys', 'c Enter', '--until', 'completed'])).text, /\[abc\]/);
});

test("pgrep does not find a command among the client's arguments", async (t) => {
  const command = `pgrep -f absent-server-${process.pid}`;
  t.like(await project(t).ask(['run', 'main', command]), { text: '', exitCode: 1 });
  t.like(await execute(process.execPath, [PTYRX_BIN, 'run', command]), { stdout: '', code: 1 });
});

test("it outlives its first client's TMPDIR and its socket, and ends once it cannot be reached", async (t) => {
  const { cwd, ask, folder } = project(t);
  mkdirSync(join(cwd, 'first'));
  const pid = (await ask(['run', 'main', 'V=kept; echo $PPID'], { env: { TMPDIR: join(cwd, 'first') } })).text.trim();
  rmSync(join(cwd, 'first'), { recursive: true });
  const socket = join(folder, readdirSync(folder)[0]);
  rmSync(folder, { recursive: true });
  while (!existsSync(socket)) await isAlive(pid);
  t.like(await ask(['run', 'main', 'echo $V']), { text: 'kept\n' });
  rmSync(cwd, { recursive: true });
  while (await isAlive(pid));
});

test('a shell belongs to the project that --cwd names, and its name opens no other', async (t) => {
  const { cwd, env } = project(t);
  for (const name of ['a', 'b']) mkdirSync(join(cwd, name, '.git'), { recursive: true });
  const connect = (name, ...flags) =>
    connectTo(t, ['--cwd', name, ...flags], { cwd, env: { ...env, PTYRX_PROJECT: '' } });
  const [a, b] = await Promise.all([connect('a', '--keep'), connect('b', '--keep')]);
  await a.call('run', { command: 'sh -i' });
  await a.call('enter', { name: 'prod' });
  t.like(await b.call('run', { shell: 'prod', open: true, command: 'pwd' }), { text: `${cwd}/b\n` });
  await Promise.all([a.call('close_shell'), b.call('close_shell', { shell: 'prod' })]);
  for (const { call } of [a, await connect('a')])
    t.regex((await call('run', { shell: 'prod', command: 'true' })).said, /There is no shell/);
});

for (const [modes, hex] of [
  ['\\033[>1u', '1b 5b 31 33 3b 32 75'],
  ['\\033[>4;2m', '1b 5b 32 37 3b 32 3b 31 33 7e'],
]) {
  test(`after ${modes}, an attached person's Shift+Enter arrives, and Ctrl+] still detaches`, async (t) => {
    const { cwd, env, ask } = project(t);
    await ask(['run', 'main', `stty raw -echo; printf '${modes}up'; od -An -tx1 -N ${hex.split(' ').length}; cat`]);
    const person = await Terminal.launch(process.execPath, [PTYRX_BIN, 'shell', 'attach', 'main'], {
      cwd,
      env,
      timeoutMs: 30_000,
    });
    t.teardown(() => person.close());
    await person.waitForText(/^up/m);
    await person.press('Shift+Enter');
    await person.waitForText(hex);
    await person.press('Ctrl+]');
    t.is((await person.waitForExit()).exitCode, 0);
    t.like(person.screen.modes, { keyboardFlags: 0, modifyOtherKeys: 0 });
  });
}
