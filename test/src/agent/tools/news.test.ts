import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import test from 'ava';
import { filter, firstValueFrom, ReplaySubject } from 'rxjs';
import { openTools } from '../../../helpers/tools.js';

/** `heard` gives the first event that passes, even if that has come already. */
function listen(t, options) {
  const { set, call, cwd } = openTools(t, options);
  const events$ = new ReplaySubject();
  set.events$.subscribe(events$);
  const start = async (command, more) => (await call('run', { command, background: true, timeoutMs: 0, ...more })).id;
  return { call, cwd, start, heard: (passes) => firstValueFrom(events$.pipe(filter(passes))) };
}

const AFTER_GO = 'until [ -e go ]; do sleep 0.02; done';

test('errors, matches and questions come once, without secrets, within the budget, and leave the text', async (t) => {
  const secret = 'hunter2-0123456789abcdef';
  const { call, cwd, start, heard } = listen(t, { budget: 2000, env: { API_TOKEN: secret } });
  const id = await start(`${AFTER_GO}; seq 50; echo "Error: $API_TOKEN"; echo built; read -p 'Go on? '; sleep 99`, {
    notify: '^built',
  });
  writeFileSync(join(cwd, 'go'), '');
  t.deepEqual(await heard(({ type }) => type === 'asking'), { type: 'asking', id, shell: 'main', lines: ['Go on?'] });
  t.false(JSON.stringify(await heard(({ type }) => type === 'matched')).includes(secret));
  const { jobs, said, size } = await call('run', { command: 'seq 5000' });
  t.like(jobs, [{ id, asking: true, lines: { 1: 'built', 2: 'Go on?' } }]);
  t.regex(said, /asks a question.*\n {2}Error: .*\n {2}built/);
  t.true(size <= 2000 && jobs[0].unreadLines >= 52 && !said.includes(secret));
  t.like(await call('list_shells'), { jobs: undefined, shells: [{ asking: undefined, jobs: [{ id, asking: true }] }] });
  t.regex((await call('wait', { id })).text, /^1\n.*built\n/s);
});

test('a wait for any job returns for one that matches, asks or is killed', async (t) => {
  const { call, cwd, start } = listen(t);
  t.regex((await call('wait', { any: true })).said, /No job is running/);
  const id = await start(`${AFTER_GO}; echo up; until [ -e on ]; do sleep 0.02; done; read`);
  const other = await start('sleep 99');
  t.like(await call('wait', { any: true, timeoutMs: 0 }), { id: other, reason: 'timeout' });
  writeFileSync(join(cwd, 'go'), '');
  t.like(await call('wait', { any: true, pattern: '^up' }), { id, reason: 'pattern', text: 'up\n' });
  writeFileSync(join(cwd, 'on'), '');
  t.like(await call('wait', { any: true }), { id, reason: 'input', jobs: undefined });
  const limited = await start('sleep 99', { killAfterMs: 500 });
  const reply = await call('wait', { any: true });
  t.like(reply, { id: limited, stoppedBy: 'timeout', ended: [] });
  t.regex(reply.advice, /killAfterMs/);
});

test('a detached job has news, and keeps its limit when its shell has gone (slow)', async (t) => {
  const { call, cwd, start, heard } = listen(t);
  const id = await start(`${AFTER_GO}; echo "fatal: no"; sleep 99`, { detach: true, killAfterMs: 3500 });
  writeFileSync(join(cwd, 'go'), '');
  await heard(({ type }) => type === 'matched');
  t.like((await call('list_shells')).jobs, [{ id, lines: ['fatal: no'] }]);
  await call('close_shell');
  t.like(await call('wait', { id }), { stoppedBy: 'timeout', text: 'fatal: no\n' });
});

test('vite and a test watcher tell of a broken file once, and requests add nothing (slow)', async (t) => {
  const { call, cwd, start, heard } = listen(t);
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  write('sum.mjs', 'export const sum = 2;');
  write('sum.test.mjs', "import { test } from 'node:test'; import './sum.mjs'; test('adds', () => {});");
  write(
    'vite.config.mjs',
    `const log = (request, _, next) => { console.log('GET', request.url, 404, '(0 errors)'); next(); };
    export default { plugins: [{ name: 'log', configureServer: (server) => void server.middlewares.use(log) }] };`,
  );
  const command = `${resolve('node_modules/.bin/vite')} --host 127.0.0.1 --port 0`;
  const vite = await call('run', { command, background: true, pattern: 'http://\\S+/' });
  const watcher = await start('node --test --watch', { pattern: 'adds', timeoutMs: 30_000 });
  const get = async (path) => (await fetch(new URL(path, /http:\S+/.exec(vite.text)[0]))).text();
  const news = async () => (await call('run', { command: 'true' })).jobs;
  // One request a second for ten minutes.
  for (let count = 1; count <= 600; count++) {
    await get(['/error.png', '/errors/404.html', '/api/fail?error=1'][count % 3]);
    if (count % 200 === 0) t.is(await news(), undefined);
  }
  write('sum.mjs', "import './gone.mjs';");
  await get('/sum.mjs');
  await heard(({ id, type }) => id === vite.id && type === 'matched');
  await heard(({ id, lines }) => id === watcher && lines?.some((line) => line.startsWith('✖')));
  const jobs = await news();
  t.like(jobs, [
    { id: vite.id, asking: false },
    { id: watcher, asking: false },
  ]);
  t.regex(jobs[0].lines.join(), /error.*gone.mjs/);
  t.regex(jobs[1].lines.join(), /ERR_MODULE_NOT_FOUND/);
  t.is(await news(), undefined);
});
