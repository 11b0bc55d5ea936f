import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import test from 'ava';
import { PTYRX } from '../../../helpers/built.js';
import { project } from '../../../helpers/keeper.js';
import { connectTo } from '../../../helpers/mcp-client.js';
import { execute, isAlive } from '../../../helpers/system.js';

test.serial('state lasts from call to call, and the last close leaves nothing', async (t) => {
  const { shell, ask, folder } = project(t);
  const pids = (await ask(['run', 'main', 'A=42; echo $$ $PPID'])).text.trim().split(' ');
  t.like(await shell(['run', 'main', 'read -p "Go? " a; echo $A$a; (exit 7)']), { code: 75 });
  const answered = await shell(['send', 'main', 'y\n']);
  t.regex(answered.stdout, /42y/);
  t.is(answered.code, 7);
  await shell(['close', 'main']);
  t.deepEqual([...(await Promise.all(pids.map(isAlive))), existsSync(folder)], [false, false, false]);
});

test.serial("the flags and the other subcommands are the tools' (slow)", async (t) => {
  const { cwd, shell, ask } = project(t);
  mkdirSync(join(cwd, 'sub'));
  await ask(['run', 'main', 'cd /']);
  const flags = ['--cwd', 'sub', '--env', 'A=1=2', '--env', 'B=3', '--stdin'];
  t.like(await ask(['run', 'main', 'echo $PWD $A $B; cat', ...flags], { input: 'piped\n' }), {
    text: `${cwd}/sub 1=2 3\npiped\n`,
    cwd: '/',
  });
  const { id } = await ask(['run', 'main', 'seq 5; read', '--background', '--pattern', '5']);
  t.like(await ask(['read_output', `${id}`, '--line', '-2', '--count', '1']), { text: '4\n' });
  t.like(await ask(['search_output', `${id}`, '[23]']), { totalMatches: 2 });
  t.like(await ask(['wait', 'main', '--id', `${id}`, '--until', 'completed', '--timeout', '100']), {
    reason: 'timeout',
  });
  t.is((await shell(['interrupt', 'main', '--id', `${id}`])).code, 130);
  await ask(['resize', 'main', '50x10']);
  await ask(['run', 'main', 'WHERE=inside sh -i']);
  t.like(await ask(['screen', 'main']), { cols: 50, rows: 10 });
  await ask(['enter', 'main', 'far']);
  t.is((await ask(['run', 'far', 'echo $WHERE'])).text, 'inside\n');
  await ask(['close', 'far']);
  t.is((await ask(['run', 'main', 'echo "[$WHERE]"'])).text, '[]\n');
});

test.serial("a reader that leaves early does not hide the command's exit code", async (t) => {
  const { cwd, env } = project(t);
  const client = spawn(process.execPath, [PTYRX, 'shell', 'run', 'main', '(exit 7)'], {
    cwd,
    env: { ...process.env, ...env },
  });
  client.stdout.destroy();
  t.is((await once(client, 'exit'))[0], 7);
});

test.serial('a client whose folder has been removed is told so', async (t) => {
  const { cwd, env } = project(t);
  const script = 'mkdir gone; cd gone; rmdir ../gone; exec "$@"';
  const { stderr } = await execute('sh', ['-c', script, '-', process.execPath, PTYRX, 'shell', 'list'], { cwd, env });
  t.regex(stderr, /working folder has been removed\. Change to another/);
});

test.serial('replies say what has become of an entered shell (slow)', async (t) => {
  const { shell, ask } = project(t);
  await ask(['run', 'main', 'sh -i']);
  await ask(['enter', 'main', 'far']);
  t.regex((await shell(['enter', 'main', 'again'])).stderr, /entered already, as the shell "far"/);
  t.notRegex((await shell(['list'])).stdout, /ended/);
  await ask(['run', 'far', 'exit']);
  await ask(['wait', 'main']);
  t.regex((await shell(['list_shells'])).stdout, /^far \(entered from main\): .*, ended$/m);
  t.regex((await shell(['close_shell', 'main'])).stdout, /entered from it: far\./);
});

test.serial('ten clients at once share a keeper, and each shell has its own environment (slow)', async (t) => {
  const names = [...'abcdefghij'];
  const { ask, folder } = project(t);
  const replies = await Promise.all(
    names.map((name) =>
      ask(['run', name, 'compgen -v PTYRX_ONLY_; echo $TERM $PAGER $TMUX $PPID', '--open', '--max-shells', '10'], {
        env: { [`PTYRX_ONLY_${name}`]: '1', TERM: 'dumb', PAGER: 'less', TMUX: 'theirs' },
      }),
    ),
  );
  const keeper = replies[0].text.split(' ').at(-1);
  t.deepEqual(
    replies.map(({ text }) => text),
    names.map((name) => `PTYRX_ONLY_${name}\nxterm-256color cat ${keeper}`),
  );
  t.is(readdirSync(folder).length, 1);
});

test.serial('names belong to a project and a carrier (slow)', async (t) => {
  const { cwd, shell, ask } = project(t, { vias: ['env'] });
  for (const path of ['one/.git', 'one/deep', 'two']) mkdirSync(join(cwd, path), { recursive: true });
  const from = (path) => ({ cwd: join(cwd, path), env: { PTYRX_PROJECT: '', WHO: path } });
  await ask(['run', 'main', 'true'], from('one/deep'));
  t.teardown(() => shell(['close', 'main'], from('one')));
  t.like(await ask(['list'], from('one')), { shells: [{ name: 'main', cwd: join(cwd, 'one/deep') }] });
  t.deepEqual((await ask(['list'], from('two'))).shells, []);
  t.deepEqual((await ask(['list', '--via', 'env'], from('one'))).shells, []);
  for (const name of ['one', 'two']) {
    const { text } = await ask(['run', name, 'echo $WHO $PWD', '--via', 'env'], { ...from(name), env: { WHO: name } });
    t.is(text, `${name} ${cwd}/${name}\n`);
  }
  t.regex((await shell(['screen', 'one'])).stderr, /no shell "one"/);
});

test.serial('a keeper that dies is reported, its socket is cleared, and nothing runs twice (slow)', async (t) => {
  const { cwd, shell, ask } = project(t);
  t.regex((await shell(['run', 'main', 'echo ran >> log; kill -9 $PPID; read'])).stderr, /keeper has died/);
  const next = await ask(['run', 'main', 'echo again']);
  t.is(next.text, 'again\n');
  t.regex(next.notice, /earlier keeper has died/);
  t.false('notice' in (await ask(['list'])));
  t.is(readFileSync(join(cwd, 'log'), 'utf8'), 'ran\n');
});

test.serial('a keeper of another version is sent nothing (slow)', async (t) => {
  const { shell, ask, folder } = project(t);
  await ask(['run', 'main', 'true']);
  const path = join(folder, readdirSync(folder)[0]);
  await ask(['close', 'main']);
  mkdirSync(folder, { mode: 0o700 });
  let heard = '';
  const other = createServer((socket) => {
    socket.on('data', (text) => (heard += text)).write('{"type":"hello","version":"0.0.1","pid":12345}\n');
  });
  await once(other.listen(path), 'listening');
  t.regex((await shell(['run', 'main', 'true'])).stderr, /ptyrx 0\.0\.1.*kill 12345/);
  await once(other.close(), 'close');
  t.is(heard, '');
});

test.serial('a folder that is open to others, a link or a file is refused', async (t) => {
  const { cwd, shell, folder } = project(t);
  for (const [make, fault] of [
    [() => chmodSync(mkdirSync(folder, { recursive: true }), 0o755), /open to others/],
    [() => symlinkSync(cwd, folder), /is a link/],
    [() => writeFileSync(folder, '', { mode: 0o600 }), /is no folder/],
  ]) {
    rmSync(folder, { recursive: true, force: true });
    make();
    t.regex((await shell(['list'])).stderr, fault);
  }
  t.regex((await shell(['list'], { env: { XDG_RUNTIME_DIR: join(cwd, 'missing') } })).stderr, /Cannot make its folder/);
});

for (const signal of ['SIGKILL', 'SIGSTOP']) {
  test.serial(`a client that gets ${signal} harms no shell and no other client (slow)`, async (t) => {
    const { cwd, env, ask } = project(t);
    await execute('mkfifo', ['started', 'go'], { cwd });
    const args = [PTYRX, 'shell', 'run', 'main', 'echo > started; cat go; seq 200000', '--budget', '2000000'];
    const client = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env }, stdio: 'ignore' });
    t.teardown(() => client.kill('SIGKILL'));
    await execute('cat', ['started'], { cwd });
    client.kill(signal);
    await execute('sh', ['-c', 'echo > go'], { cwd });
    const waited = await ask(['wait', 'main']);
    t.like(waited, { reason: 'completed', exitCode: 0 });
    t.is((await ask(['read_output', `${waited.id}`, '--line', '-1'])).text, '200000\n');
    t.is((await ask(['run', 'main', 'echo ok'])).text, 'ok\n');
  });
}

for (const how of ['closed', 'killed']) {
  test.serial(`a command outlives an MCP server that is ${how} in mid-call (slow)`, async (t) => {
    const { cwd, env } = project(t);
    await execute('mkfifo', ['started'], { cwd });
    const first = await connectTo(t, ['--keep'], { cwd, env });
    const command = 'A=kept; echo building; echo > started; read; echo built';
    const cutOff = first.call('run', { command, until: ['completed'] }).catch(() => {});
    await execute('cat', ['started'], { cwd });
    if (how === 'killed') process.kill(first.transport.pid, 'SIGKILL');
    await first.client.close();
    await cutOff;
    const { call } = await connectTo(t, ['--keep'], { cwd, env });
    t.like(await call('send', { text: '\n', until: ['completed'] }), { text: 'building\n\nbuilt\n', exitCode: 0 });
    t.is((await call('run', { command: 'echo $A' })).text, 'kept\n');
  });
}

test.serial('a cancelled MCP call interrupts a kept command (slow)', async (t) => {
  const { cwd, env } = project(t);
  const { call } = await connectTo(t, ['--keep'], { cwd, env });
  const controller = new AbortController();
  const options = { signal: controller.signal, onprogress: () => controller.abort('The user has stopped it.') };
  await t.throwsAsync(call('run', { command: 'sleep 600' }, options));
  t.like(await call('wait'), { reason: 'completed', exitCode: 130 });
});

test.serial("a job's news goes to its client, and then to the next that uses its shell (slow)", async (t) => {
  const { cwd, env, ask } = project(t);
  const [a, b] = await Promise.all([1, 2].map(() => connectTo(t, ['--keep'], { cwd, env })));
  const job = { command: 'read < go; echo "Error: broken"; echo > done; read', background: true, timeoutMs: 0 };
  const letItFail = { command: 'echo > go; read < done' };
  await b.call('run', { command: 'mkfifo go done', shell: 'b', open: true });

  const first = await a.call('run', job);
  t.is((await b.call('run', letItFail)).jobs, undefined);
  t.like((await a.call('list_shells')).jobs, [{ id: first.id }]);

  const second = await a.call('run', job);
  await a.client.close();
  t.is((await b.call('run', { ...letItFail, shell: 'b' })).jobs, undefined);
  t.like(await ask(['wait', 'main', '--any']), { id: second.id });
});
