import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import test from 'ava';
import { Workspace } from '../../../../src/agent/workspace/workspace.js';
import { scratchFolder } from '../../../helpers/system.js';
import { openTools } from '../../../helpers/tools.js';

function open(t) {
  const workspace = new Workspace();
  t.teardown(() => workspace.closeAll());
  const opener = { options: { shell: 'bash', cwd: scratchFolder(t) }, maxShells: 8 };
  return { workspace, opener, start: (text, order = {}, name = 'main') => workspace.start(name, text, order, opener) };
}

test('at most 32 jobs run, also by way of the foreground', async (t) => {
  const { workspace, start } = open(t);
  const jobs = [];
  while (jobs.length < 32) jobs.push(await start('read', { background: true }));
  await t.throwsAsync(start('read', { background: true }), { message: /At most 32 jobs/ });
  const front = await start('read');
  await t.throwsAsync(workspace.toBackground(front), { message: /At most 32 jobs/ });
  await jobs[0].command.interrupt();
  await workspace.toBackground(front);
  t.true(workspace.jobs.running.includes(front));
});

test('a busy shell names the remedy, and a command keeps its text but little of its raw output', async (t) => {
  const { workspace, start } = open(t);
  const { command, id } = await start('read; seq 100000');
  await t.throwsAsync(start('true'), { message: /still running: read.*background/s });
  command.write('\n');
  await command.result;
  t.true((await command.result).output.length <= 64 * 1024);
  t.is(workspace.transcript(id).page(-1, 1, 1, 100).text, '100000\n');
});

test('a shell that differs from the one that a call insists on is refused', async (t) => {
  const { workspace, opener, start } = open(t);
  await (await start('true')).command.result;
  const ask = (options) => workspace.start('main', 'true', {}, { ...opener, options, insists: true });
  await t.throwsAsync(ask({ shell: 'zsh' }), { message: /open already, as bash and not zsh/ });
  await t.throwsAsync(ask({ cols: 100, rows: 30 }), { message: /at 80x24 and not 100x30/ });
  await t.notThrowsAsync(ask({ shell: '/bin/bash', cols: 80, rows: 24 }));
});

/** A run that stays unanswered until `answer()`. */
async function holdQueue(call, cwd) {
  await call('run', { command: 'mkfifo go' });
  const blocking = call('run', { command: 'cat go', timeoutMs: 600_000 });
  return async () => {
    await writeFile(join(cwd, 'go'), '');
    await blocking;
  };
}

test('a queued run that is cancelled never starts', async (t) => {
  const { call, cwd } = openTools(t);
  const answer = await holdQueue(call, cwd);
  const controller = new AbortController();
  const queued = t.throwsAsync(call('run', { command: 'touch ran' }, { signal: controller.signal }), {
    message: 'timed out',
  });
  // This reason would leave a command running.
  controller.abort(new Error('timed out'));
  await answer();
  await queued;
  t.like(await call('run', { command: 'true' }), { exitCode: 0 });
  t.false(existsSync(join(cwd, 'ran')));
});

test('a background run does not wait for ever behind an unanswered one, and later runs still do', async (t) => {
  const { call, cwd } = openTools(t);
  const answer = await holdQueue(call, cwd);
  const job = call('run', { command: 'echo job', background: true, until: [] });
  const later = call('run', { command: 'echo later' });
  t.is((await job).text, 'job\n');
  await answer();
  t.is((await later).text, 'later\n');
});

test('a cancelled call leaves the news of a job for the next', async (t) => {
  const { call, set } = openTools(t);
  const { id } = await call('run', { command: 'mkfifo go; echo "pid $$."; cat go', background: true, pattern: 'pid' });
  await set.shell().run(': >go');
  let reply;
  do {
    const controller = new AbortController();
    const cancelled = call('screen', {}, { signal: controller.signal });
    controller.abort(new Error('cancelled'));
    await t.throwsAsync(cancelled, { message: 'cancelled' });
    reply = await call('list_shells');
    await set.shell().run('true');
    // A cancelled call always comes between the job's end and the reply.
  } while (reply.shells[0].jobs.length > 0);
  t.deepEqual(reply.ended, [{ id, exitCode: 0 }]);
});
