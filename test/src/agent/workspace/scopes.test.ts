import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Workspace } from '../../../../src/agent/workspace/workspace.js';
import { needing } from '../../../helpers/programs.js';
import { isAlive, scratchFolder } from '../../../helpers/system.js';
import { openTools } from '../../../helpers/tools.js';

const callerOf = (set) => async (name, input) =>
  (await set.tools.find((tool) => tool.name === name).call(input)).structured;

test("a scope has its own shells and output, within the set's limits and life", async (t) => {
  const { call, set, cwd } = openTools(t, { maxShells: 2 });
  const [one, two] = ['one', 'two'].map((name) => callerOf(set.scope(name)));
  const { id } = await one('run', { command: 'cd /usr; echo mine' });
  t.like(await call('run', { command: 'pwd' }), { text: `${cwd}\n` });
  t.like(await one('read_output', {}), { text: 'mine\n' });
  t.regex((await call('read_output', { id })).error, /does not exist/);
  t.regex((await two('run', { command: 'true' })).error, /At most 2 shells/);

  const first = set.scope('one').shell().pid;
  await set.scope('one').close();
  t.false(await isAlive(first));
  t.regex((await one('run', { command: 'true' })).error, /"one" is closed/);
  const second = Number((await two('run', { command: 'echo $$' })).text);
  await set.close();
  t.false(await isAlive(second));
  t.regex((await callerOf(set.scope('late'))('run', { command: 'true' })).error, /closed/);
  t.throws(() => set.scope(''), { instanceOf: TypeError });
});

test("a client's latest command and jobs are its own until it has gone", async (t) => {
  const workspace = new Workspace();
  t.teardown(() => workspace.closeAll());
  const [a, b] = ['a', 'b'].map((id) => ({ id, pid: process.pid }));
  const start = (client, order) => workspace.start('main', 'true', order, { options: {}, maxShells: 1, client });
  const job = await start(a, { background: true });
  const later = await start(b, {});
  await later.command.result;
  t.true(workspace.transcript(undefined, a) === job.transcript);
  t.deepEqual([workspace.find('main', undefined, a).id, workspace.find('main', undefined, b).id], [job.id, later.id]);
  t.is(job.client, a);
  a.pid = spawnSync('true').pid;
  workspace.adopt('other', b);
  t.is(job.client, a);
  workspace.find('main', undefined, b);
  t.is(job.client, b);
});

test('each shell and job has a recording of its own, whatever its name (slow)', async (t) => {
  const folder = scratchFolder(t);
  const { call, set } = openTools(t, { record: join(folder, 'a.cast') });
  const command = (number) => `echo mark-$((${number}))`;
  await call('run', { command: command(1) });
  await call('run', { command: command(2), background: true, until: ['completed'] });
  await call('run', { command: command(3), shell: 'job', open: true });
  await call('run', { command: command(4), shell: '../x', open: true });
  await call('close_shell', {});
  await call('run', { command: `echo ready; read; ${command(5)}`, pattern: 'ready' });
  const { id } = await call('background', {});
  await call('send', { id, text: '\n', until: ['completed'] });
  await callerOf(set.scope('s'))('run', { command: command(6) });
  await set.close();
  const marksIn = (name) => [name, `${readFileSync(join(folder, name), 'utf8').match(/(?<=mark-)\d/g) ?? ''}`];
  t.deepEqual(Object.fromEntries(readdirSync(folder).map(marksIn)), {
    'a.cast': '1',
    'a.job.cast': '2',
    'a.job-2.cast': '3',
    'a.___x.cast': '4',
    'a.main.cast': '',
    'a.main.job.cast': '5',
    'a.s-main.cast': '6',
  });
});

test('a shell that a move has left behind is listed, and counts', async (t) => {
  const { call } = openTools(t, { maxShells: 2 });
  await call('run', { command: 'sleep 60 &' });
  await call('run', { command: 'cat' });
  const { id } = await call('background', {});
  await call('interrupt', { id });
  t.like((await call('list_shells', {})).shells[0].jobs[0], { id });
  t.regex((await call('run', { command: 'true', shell: 'b', open: true })).error, /still counts/);
  await call('close_shell', {});
  for (const shell of ['a', 'b']) t.like(await call('run', { command: 'true', shell, open: true }), { exitCode: 0 });
});

needing('dash')("a job's first reply says what it did not get", async (t) => {
  const { call } = openTools(t, { shell: 'dash' });
  await call('run', { command: 'f() { :; }' });
  const { id, notCarried } = await call('run', { command: 'cat', background: true, timeoutMs: 0 });
  t.regex(`${notCarried}`, /functions/);
  t.like(await call('wait', { id, timeoutMs: 0 }), { notCarried: undefined });
});

test("a scope's detached job is not another's (slow)", async (t) => {
  const { call, set } = openTools(t);
  const { id } = await callerOf(set.scope('one'))('run', { command: 'true', detach: true });
  t.regex((await call('wait', { id })).error, /does not exist/);
  t.notRegex(JSON.stringify(await call('list_shells', {})), new RegExp(`${id}`));
});
