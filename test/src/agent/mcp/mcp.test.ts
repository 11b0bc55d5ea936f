import test from 'ava';
import { connectTo } from '../../../helpers/mcp-client.js';
import { needing, pathOf } from '../../../helpers/programs.js';
import { isAlive } from '../../../helpers/system.js';

const connect = (t, ...flags) => connectTo(t, flags);

test.serial('state persists, and a prompt is answered', async (t) => {
  const { client, call } = await connect(t);
  t.deepEqual(
    (await client.listTools()).tools.map(({ name }) => name),
    [
      'run',
      'wait',
      'send',
      'interrupt',
      'screen',
      'list_shells',
      'close_shell',
      'read_output',
      'search_output',
      'resize',
      'enter',
      'background',
      'copy',
    ],
  );
  const { id } = await call('run', { command: 'cd /usr; x=5' });
  t.like(await call('run', { command: 'echo $x; false' }), {
    reason: 'completed',
    exitCode: 1,
    cwd: '/usr',
    text: '5\n',
    said: `5\n[completed, exit code 1; cwd /usr; command id ${id + 1}]`,
  });
  t.like(await call('run', { command: 'read -p "Name? " n; echo "hi $n"' }), {
    reason: 'input',
    text: 'Name? ',
    exitCode: null,
  });
  t.like(await call('send', { text: 'Ann', keys: ['Enter'], timeoutMs: 50_000 }), {
    reason: 'completed',
    text: 'Name? Ann\nhi Ann\n',
  });
  t.regex((await call('send', { text: 'late' })).said, /Nothing was sent/);
  t.like(await call('run', { command: 'exit 2' }), { shellExited: true, exitCode: 2 });
  const next = await call('run', { command: 'true' });
  t.true(next.shellRestarted);
  t.regex(next.said, /ran in a new shell/);
});

needing('vim')('vim is opened and quit', async (t) => {
  const { call } = await connect(t);
  t.like(await call('run', { command: `'${pathOf('vim')}' -u NONE -i NONE -n f && cat f` }), { reason: 'fullscreen' });
  await call('send', { text: 'ihello', pattern: 'hello' });
  t.regex((await call('screen')).text, /^hello\n~/);
  let result = await call('send', { text: '\x1b:wq\n' });
  while (result.reason !== 'completed') result = await call('wait');
  t.is((await call('read_output')).text, 'hello\n');
});

test.serial('300,000 lines come back small, and can be paged and searched', async (t) => {
  const { call } = await connect(t);
  const { id, said, text, omittedLines } = await call('run', {
    command: "seq -f 'line %.0f' 300000",
    timeoutMs: 50_000,
  });
  t.true(said.length <= 20_000 && text.startsWith('line 1\n') && text.endsWith('line 300000\n'));
  t.is(text.split('\n').length - 2 + omittedLines, 300_000);
  t.true(said.includes(`read_output or search_output, with id ${id}`));
  await call('run', { command: 'echo other' });

  t.like(await call('search_output', { id, pattern: '^LINE 15000.$', ignoreCase: true, line: 150_009 }), {
    totalMatches: 1,
    matches: [{ line: 150_009, text: 'line 150009' }],
  });
  const many = await call('search_output', { id, pattern: 'line' });
  t.true(many.said.length <= 20_000 && many.totalMatches === 300_000 && /pass line \d+/.test(many.said));
  t.like(await call('search_output', { id, pattern: '(' }), { totalMatches: 0 });
  t.like(await call('read_output', { id, line: 1000, count: 2 }), {
    text: 'line 1000\nline 1001\n',
    next: { line: 1002 },
    totalLines: 300_000,
  });
  t.like(await call('read_output', { id, line: -1 }), { text: 'line 300000\n', next: undefined });
  t.like(await call('read_output', { id: 99 }), { isError: true });
});

test.serial('a line that is longer than the budget is read in parts', async (t) => {
  const { call } = await connect(t, '--budget', '1000');
  await call('run', { command: 'seq -s , 1000' });
  let whole = '';
  for (let next = {}; next; ) {
    const page = await call('read_output', next);
    t.true(page.said.length <= 1000);
    whole += page.text;
    ({ next } = page);
  }
  t.is(whole, `${Array.from({ length: 1000 }, (_, index) => index + 1)}\n`);
  t.like(await call('search_output', { pattern: ',500,' }), { totalMatches: 1, matches: [{ line: 1 }] });
});

test.serial('a pattern that backtracks does not hold the server up', async (t) => {
  const { call } = await connect(t);
  const command = 'echo "Compiling all of the modules in the project before the server starts up now."; read';
  t.like(await call('run', { command, pattern: '(\\w+\\s?)+ ready', timeoutMs: 500 }), { exitCode: null });
});

test.serial('a busy shell says what to do, and the limits hold', async (t) => {
  const { call } = await connect(t, '--max-shells', '2');
  const { id, reason } = await call('run', {
    command: 'echo up on 80; sleep 600',
    shell: 'server',
    open: true,
    pattern: 'on \\d+',
  });
  t.is(reason, 'pattern');
  const busy = await call('run', { command: 'true', shell: 'server' });
  t.true(busy.isError);
  t.regex(busy.said, /still running: echo up on 80.*not run.*wait, send or interrupt/s);
  for (let count = 0; count < 201; count++) await call('run', { command: 'true' });
  t.regex((await call('read_output', { id: id + 1 })).said, /dropped/);
  t.is((await call('read_output', { id })).text, 'up on 80\n');
  t.regex((await call('run', { command: 'true', shell: 'third', open: true })).said, /At most 2 shells.*server, main/);
  t.like(await call('list_shells'), {
    shells: [
      { name: 'server', running: 'echo up on 80; sleep 600' },
      { name: 'main', running: null },
    ],
  });
  t.like(await call('interrupt', { shell: 'server' }), { reason: 'completed', signal: 'SIGINT' });
  await call('close_shell', { shell: 'server' });
  t.regex((await call('wait', { shell: 'server' })).said, /no shell "server".*main/);
});

test.serial('a long command reports progress, and cancelling the request interrupts it', async (t) => {
  const { call } = await connect(t);
  const controller = new AbortController();
  const onprogress = ({ message }) => message === 'working' && controller.abort();
  await t.throwsAsync(
    call('run', { command: 'echo working; sleep 600', timeoutMs: 600_000 }, { signal: controller.signal, onprogress }),
  );
  t.like(await call('wait'), { reason: 'completed', signal: 'SIGINT' });

  const second = new AbortController();
  const stubborn = `sh -c 'trap "" INT; echo stubborn; exec sleep 600'`;
  const options = { signal: second.signal, onprogress: ({ message }) => message === 'stubborn' && second.abort() };
  await t.throwsAsync(call('run', { command: stubborn, timeoutMs: 600_000 }, options));
  t.like(await call('run', { command: 'echo next' }), { reason: 'completed', text: 'next\n' });
});

for (const [how, leave] of [
  ['closes', ({ client }) => client.close()],
  ['kills the server', ({ transport }) => process.kill(transport.pid, 'SIGKILL')],
]) {
  test.serial(`no process survives when the client ${how}`, async (t) => {
    const connection = await connect(t);
    const { text } = await connection.call('run', {
      command: "trap '' HUP; sleep 600 & echo $$ $! .; sleep 600",
      pattern: '\\.',
    });
    const pids = [connection.transport.pid, ...text.match(/(\d+) (\d+) \./).slice(1)];
    t.deepEqual(await Promise.all(pids.map(isAlive)), [true, true, true]);
    await leave(connection);
    // The test's time-out is what fails it.
    for (const pid of pids) while (await isAlive(pid));
  });
}

test.serial('an entered shell has a name of its own, which never stands for a new local one', async (t) => {
  const { client, call } = await connect(t);
  await client.listTools();
  await call('run', { command: 'WHERE=inside sh -i' });
  t.regex((await call('enter', { name: 'main' })).said, /is kept/);
  t.like(await call('enter'), { shell: 'main-inner', enteredFrom: 'main' });
  const inside = (command) => call('run', { shell: 'main-inner', command });
  t.like(await inside('echo $WHERE; false'), { text: 'inside\n', exitCode: 1 });
  t.regex((await call('send', { text: 'x' })).said, /has been entered. Use the shell "main-inner"/);
  t.like((await call('list_shells')).shells[1], { name: 'main-inner', enteredFrom: 'main' });
  t.regex((await inside('exit')).advice, /Go on in the shell "main"/);
  t.like(await inside('true'), { isError: true });
  t.like(await call('run', { command: 'WHERE=again sh -i' }), { reason: 'input' });
  await call('enter');
  t.is((await inside('echo $WHERE')).text, 'again\n');
  await call('close_shell');
  t.deepEqual((await call('list_shells')).shells, []);
});
