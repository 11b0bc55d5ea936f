import test from 'ava';
import { Workspace } from '../../../../src/agent/workspace/workspace.js';
import { openTools } from '../../../helpers/tools.js';

test('a call acts on the command that was meant, and says how it ended', async (t) => {
  const { call } = openTools(t);
  await call('run', { command: 'true' });
  const job = await call('run', { command: 'sleep 600', background: true, timeoutMs: 0 });
  const { id } = job;
  t.is(job.reason, 'running');
  t.notRegex(job.said, /timeout|timed out/);
  t.like(await call('wait', { timeoutMs: 0 }), { id, reason: 'timeout' });
  t.regex((await call('interrupt', { id, shell: 'other' })).said, /belongs to the shell "main"/);
  t.regex((await call('interrupt', { id: 2 })).said, /earlier or another server/);
  t.throws(() => new Workspace().find(undefined, id), { message: /another server/ });
  const front = await call('run', { command: 'read' });
  t.regex(front.advice, /Ctrl\+C.*interrupt/);
  await call('run', { command: 'true', background: true });
  t.like(await call('interrupt'), { id: front.id, stoppedBy: 'interrupt' });
  t.regex((await call('interrupt', { id })).said, /\[stopped by interrupt, exit code 1\d\d/);
});

test('the pattern of send matches only what came after the keys, and the reply has all the text', async (t) => {
  const { call, set } = openTools(t);
  await call('run', { command: 'mkfifo go said' });
  const command = 'cat go; printf "PASS\nPASS? "; : >said; read; cat go; echo FAIL; read';
  const { id } = await call('run', { command, background: true, timeoutMs: 0 });
  await set.shell().run(': >go; cat said');
  const stale = await call('send', { id, keys: ['Enter'], pattern: 'PASS', until: [], timeoutMs: 300 });
  t.is(stale.reason, 'timeout');
  t.regex(stale.text, /^PASS\nPASS\? \n?$/);
  const fresh = call(
    'send',
    { id, text: 'x', pattern: 'FAIL', until: [] },
    { onProgress: () => set.shell().start(': >go') },
  );
  t.is((await fresh).reason, 'pattern');
});

test('an abort stops a run whatever its wording, ends a wait for approve, and never stops a wait', async (t) => {
  const asked = [];
  let controller = new AbortController();
  const abort = () => controller.abort(new Error('timed out'));
  const { call } = openTools(t, {
    approve: (request) => asked.push(request) && (request.input.command !== 'ask' || new Promise(abort)),
  });
  await t.throwsAsync(call('run', { command: 'ask' }, { signal: controller.signal }), { message: 'timed out' });

  controller = new AbortController();
  await t.throwsAsync(call('run', { command: 'sleep 600' }, { signal: controller.signal, onProgress: abort }));
  t.like(await call('wait'), { stoppedBy: 'interrupt' });

  await call('run', { command: 'read' });
  controller = new AbortController();
  const waiting = call('wait', { until: [] }, { signal: controller.signal });
  controller.abort();
  await t.throwsAsync(waiting, { any: true });
  t.like(await call('send', { text: '\n', until: [] }), { exitCode: 0, stoppedBy: undefined });
  t.like(asked.slice(3), [{ tool: 'send', command: 'read' }]);
});
