import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { defineTool } from '../../../../src/agent/tools/tool.js';
import { Workspace } from '../../../../src/agent/workspace/workspace.js';
import { needing, pathOf } from '../../../helpers/programs.js';
import { openTools } from '../../../helpers/tools.js';

test('the definitions are small, and have nothing that a model API refuses', (t) => {
  const definitions = JSON.stringify(openTools(t).set.tools);
  t.true(definitions.length < 10_500);
  t.notRegex(definitions, /propertyNames|\$schema/);
});

test("clients' spellings are taken, and an invented argument is not", async (t) => {
  const { call, cwd } = openTools(t);
  const leftOut = { cwd: '', env: null, pattern: '', shell: '', until: null, tty: null, wait_for_previous: true };
  t.like(await call('run', { command: 'pwd', ...leftOut }), { text: `${cwd}\n`, shell: 'main' });
  const strings = { timeoutMs: '5000', background: 'false', env: '{"A":"1"}', until: '[]', stdin: '' };
  t.like(await call('run', { command: 'cat; echo $A', ...strings }), { text: '1\n' });
  await call('run', { command: 'cat' });
  t.like(await call('send', { text: '', keys: '["C-c"]' }), { exitCode: 130 });
  for (const input of [
    { workdir: null },
    { timeoutMs: 'soon' },
    { background: '1' },
    { command: null },
    { budget: 10 },
  ])
    t.like(await call('run', { command: 'touch ran', ...input }), { isError: true }, JSON.stringify(input));
  t.like(await call('run', 'touch ran'), { isError: true });
  t.false(existsSync(join(cwd, 'ran')));
});

test('approve is asked before every call that is not read-only, and a refusal changes nothing', async (t) => {
  let verdict = () => true;
  const asked = [];
  const { call, set, cwd } = openTools(t, { approve: (request) => asked.push(request) && verdict(request) });
  await call('run', { command: 'cd /usr' });
  await call('run', { command: 'sh -i' });
  const { host } = set.shell();
  t.like(asked, [
    { tool: 'run', shell: 'main', host, cwd, input: { command: 'cd /usr', background: false } },
    { cwd: '/usr' },
  ]);
  verdict = () => 'Not today.';
  const inputs = {
    run: { command: 'true', shell: 'other', open: true },
    send: { text: 'exit\n' },
    resize: { cols: 9, rows: 9 },
    search_output: { pattern: 'a' },
    wait: { timeoutMs: 0 },
    copy: { from: 'a', to: 'b' },
  };
  for (const { name, isReadOnly } of set.tools) {
    const { isError, said } = await call(name, inputs[name]);
    t.deepEqual([isError, said.includes('Not today.')], [!isReadOnly, !isReadOnly], name);
  }
  t.like((await call('list_shells')).shells, [{ name: 'main', running: 'sh -i', jobs: [] }, undefined]);
  for (verdict of [() => false, () => undefined, () => 1, () => Promise.reject(new Error('Broken.'))])
    t.regex((await call('interrupt')).said, /not approved, so nothing was done\.( Broken\.)?$/);
});

test("approve is told a job's own shell, and is asked again if the shell has moved meanwhile", async (t) => {
  const asked = [];
  const { call, set } = openTools(t, {
    async approve({ tool, shell, cwd, input }) {
      asked.push(`${tool} ${shell} ${cwd}`);
      if (input.command === 'pwd' && cwd !== '/etc') await set.shell('other').run('cd /etc');
      return true;
    },
  });
  const { id } = await call('run', { command: 'read', shell: 'other', open: true, background: true, cwd: '/usr' });
  await call('send', { id, text: '\n' });
  await call('run', { command: 'pwd', shell: 'other' });
  t.deepEqual([asked[1], asked[3]], ['send other /usr', 'run other /etc']);
});

test('approve is asked again if the name has come to mean a shell on another host', async (t) => {
  const places = ['a', 'b'].map((host) => ({ shell: 'work', host, cwd: '/' }));
  const tool = defineTool({
    name: 'act',
    input: {},
    output: {},
    handle: (_workspace, _input, { permit }) => permit(() => places[0]).then(() => ({ text: '', structured: {} })),
  });
  const asked = [];
  const approve = ({ host }) => {
    asked.push(host);
    if (host === 'a') places.shift();
    return host === 'a';
  };
  const call = { approve, opener: { options: {} }, budget: 1000, signal: new AbortController().signal };
  await t.throwsAsync(tool.handle(new Workspace(), {}, call), { message: /not approved/ });
  t.deepEqual(asked, ['a', 'b']);
});

test('an unknown option is refused, for the set and for a call', async (t) => {
  t.throws(() => openTools(t, { onApprove: () => false }), { instanceOf: TypeError, message: /`approve`/ });
  const { call, cwd } = openTools(t, { budget: undefined });
  await t.throwsAsync(call('run', { command: 'touch ran' }, { abortSignal: AbortSignal.abort() }), {
    instanceOf: TypeError,
    message: /`signal`/,
  });
  t.false(existsSync(join(cwd, 'ran')));
});

test('only main opens by itself, and it cannot be entered', async (t) => {
  const { call, cwd } = openTools(t);
  const isRefused = async (shell, message) => {
    t.regex((await call('run', { shell, command: 'touch ran' })).said, message);
    t.false(existsSync(join(cwd, 'ran')));
  };
  await call('run', { command: 'sh -i' });
  t.regex((await call('enter', { name: 'prod' })).opened, /^bash on .+@/);
  t.regex((await call('run', { command: 'true' })).said, /has been entered: use the shell "prod"/);
  await isRefused('Prod', /Open shells: main, prod.*open: true/);
  await call('run', { shell: 'prod', command: 'exit' });
  await isRefused('prod', /use enter with the name "prod"/);
  t.true((await call('enter', { name: 'prod' })).isError);
  t.true((await call('enter', { shell: 'absent', name: 'never' })).isError);
  await call('close_shell');
  for (const name of ['prod', 'never']) await isRefused(name, /There is no shell/);
  t.true((await call('resize', { shell: 'prod', cols: 9, rows: 9 })).isError);

  await call('run', { shell: 'outer', open: true, command: 'sh -i' });
  t.regex((await call('enter', { shell: 'outer', name: 'main' })).said, /"main" is kept/);
  t.like(await call('run', { command: 'true' }), { exitCode: 0 });
});

needing('fish 4')('a reply says once that its shell is new, and of which kind', async (t) => {
  const { call, set } = openTools(t, { shell: pathOf('fish 4') });
  const first = await call('run', { command: 'true' });
  t.is(first.opened, `fish on ${set.shell().host}`);
  t.true(first.said.includes(first.opened));
  t.is((await call('run', { command: 'set -gx A 1; source /dev/null', cwd: '/' })).advice, undefined);
  t.like(await call('list_shells'), { opened: undefined, shells: [{ program: 'fish', host: set.shell().host }] });
});

test('a reply says what did not last', async (t) => {
  const { call } = openTools(t);
  for (const [input, word] of [
    [{ command: 'true && . /dev/null', cwd: '/' }, 'source'],
    [{ command: 'export A=1', env: { B: '1' } }, 'export'],
    [{ command: 'echo cd export', cwd: '/' }],
    [{ command: 'cd /', env: {} }],
  ])
    t.is(/Its (\w+) did not last/.exec((await call('run', input)).advice)?.[1], word);
});

test('every reply keeps the budget in both forms, whatever JSON makes of its text', async (t) => {
  const { call } = openTools(t, { budget: 3000, cols: 200, rows: 50 });
  const command = String.raw`seq -f '"\%g	"' 3000; printf '"%.0s' $(seq 5000); echo`;
  const replies = [
    await call('run', { command, budget: 50_000 }),
    await call('screen'),
    await call('read_output'),
    await call('read_output', { line: -1 }),
    await call('search_output', { pattern: '5|""', context: 2 }),
  ];
  for (const { size, isError } of replies) t.true(!isError && size > 2000 && size <= 3000, `${size}`);
  t.true((await call('run', { command, budget: 1000 })).size <= 1000);
  t.like(await call('run', { command: 'printf "same\\n%.0s" $(seq 400)' }), { text: 'same\n'.repeat(400) });
});

test('the numbers in a later reply are those of read_output', async (t) => {
  const { call } = openTools(t);
  await call('run', { command: 'seq 50; read -p "Go? "; seq 3000; echo "a.c:1: error: no"; seq 3000' });
  const { text } = await call('send', { text: '\n', budget: 1500, until: [] });
  const [, from, to, line] = /^Go\? \n.*lines (\d+) to (\d+)\..*?\n(\d+): a\.c:1: error: no\n/s.exec(text).map(Number);
  const lineAt = async (number) => (await call('read_output', { line: number, count: 1 })).text;
  t.is(await lineAt(line), 'a.c:1: error: no\n');
  t.true(text.includes(`${await lineAt(from - 1)}[`) && text.includes(`gap]\n${await lineAt(to + 1)}`));
});

test('context gives each line once', async (t) => {
  const { call } = openTools(t);
  await call('run', { command: 'seq 20' });
  const { said, matches } = await call('search_output', { pattern: '^(1|3|4|9)$', context: 2 });
  t.is(said.replace(/ \d+\n/g, ' '), '1: 2- 3: 4: 5- 6- 7- 8- 9: 10- 11- [4 lines match]');
  t.like(matches[3], { line: 9, before: [{ line: 7 }, { line: 8 }], after: [{ text: '10' }, { text: '11' }] });
});

test('a command moves to the background, and the queue behind its run goes on', async (t) => {
  const { call } = openTools(t);
  await call('run', { command: 'mkfifo go; PROMPT_COMMAND="echo hook says"' });
  let started;
  const hasStarted = new Promise((resolve) => {
    started = resolve;
  });
  const blocking = call('run', { command: 'cat go; echo built', timeoutMs: 600_000 }, { onProgress: started });
  const queued = call('run', { command: '[ -t 1 ] || echo free', tty: false });
  await hasStarted;
  const { id, advice, meanwhile, said } = await call('background');
  t.regex(advice, new RegExp(`pass id ${id}`));
  t.true(meanwhile === 'hook says\n' && said.includes(meanwhile));
  t.like(await queued, { text: 'free\n', shellRestarted: true, meanwhile: undefined });
  await call('run', { command: ': >go' });
  t.like(await blocking, { id, text: 'built\n', exitCode: 0, meanwhile: undefined });
});

test('a job that has ended keeps only its text, and wait still gives that', async (t) => {
  const { call } = openTools(t);
  const { id } = await call('run', {
    command: 'mkfifo go; echo first; cat go; seq 100000; printf last',
    background: true,
    pattern: 'first',
  });
  let reply = await call('run', { command: ': >go' });
  while (reply.ended.length === 0) reply = await call('run', { command: 'true' });
  t.regex((await call('wait', { id })).text, /^1\n2\n.*omitted: lines \d+ to \d+\]\n.*\n100000\nlast$/s);
  t.like(await call('wait', { id }), { text: '', exitCode: 0 });
});
