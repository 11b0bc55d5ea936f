import test from 'ava';
import { openTools } from '../../../helpers/tools.js';

test('standard error can be kept apart, within the budget and without secrets', async (t) => {
  const token = 'hunter2-hunter2-hunter2';
  const { call } = openTools(t, { budget: 2000, env: { API_TOKEN: token } });
  const run = (command, more = {}) => call('run', { command, stderr: 'separate', ...more });
  const short = await run('echo out; echo err >&2');
  t.like(short, { text: 'out\n', stderr: 'err\n' });
  t.regex(short.said, /^out\n\[stderr:\]\nerr\n\[completed/m);
  t.like(await run('true'), { stderr: '' });
  t.like(await run('echo err >&2', { stderr: 'merged' }), { text: 'err\n', stderr: undefined });
  t.like(await run('echo err >&2', { background: true, until: [] }), { text: '', stderr: 'err\n' });
  t.regex((await run('true', { detach: true })).error, /2>FILE/);

  for (const budget of [2000, 1000]) {
    const long = await run('seq 5000; for i in $(seq 500); do echo "$i $API_TOKEN"; done >&2', { budget });
    t.true(long.size <= budget && long.notice === undefined, long.said);
    t.regex(long.text, /^1\n.*\n5000\n$/s);
    t.regex(long.stderr, /^1 .*omitted.*\n500 .*\n$/s);
    t.notRegex(JSON.stringify(long), /hunter/);
  }
  t.is((await run('seq 250 >&2')).stderr.split('\n').length, 251);
});
