import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { outgoingReply } from '../../../../src/agent/tools/outgoing.js';
import { Secrets } from '../../../../src/agent/workspace/secrets.js';
import { project } from '../../../helpers/keeper.js';
import { openTools } from '../../../helpers/tools.js';

const KEY = 'Zq1Zq2Zq3Zq4Zq5Zq6Zq7Zq8Zq9Zq0ZqaZqb';

test('no part of a secret is in a reply, page, screen, search or error', async (t) => {
  const { call } = openTools(t, { env: { MY_TOKEN: KEY }, budget: 1000, cols: 20, rows: 3 });
  t.is(
    (await call('run', { command: 'echo $MY_TOKEN; printf $MY_TOKEN | wc -c' })).text.replace(/\n +/, '\n'),
    '[secret MY_TOKEN]\n36\n',
  );
  const replies = [
    await call('screen'),
    await call('run', { command: 'for i in {1..200}; do printf $i$MY_TOKEN; done' }),
  ];
  for (let next = {}; next; next = replies.at(-1).next) replies.push(await call('read_output', next));
  t.like(await call('search_output', { pattern: 'Zq1' }), { totalMatches: 0 });
  replies.push(await call('screen'), await call('wait', { [KEY]: 1 }));
  replies.push(
    await call('run', { command: String.raw`printf '\e[?1049h\e[H1234567890123\e[7m%s\e[m' $MY_TOKEN; read` }),
  );
  for (const reply of replies) t.notRegex(JSON.stringify(reply), /Zq/);
});

test("a keeper hides its client's secrets, and obeys --inherit-env (slow)", async (t) => {
  const args = ['run', 'main', 'echo "$MY_TOKEN,$OTHER,$KEPT"', '--inherit-env', 'MY_TOKEN', '--inherit-env', 'KEPT'];
  t.is((await project(t).ask(args, { env: { MY_TOKEN: KEY, OTHER: '1', KEPT: '2' } })).text, '[secret MY_TOKEN],,2\n');
});

test('the budget holds for a refusal, and for a reply that no tool has fitted', async (t) => {
  const { isError, size } = await openTools(t, { budget: 1000 }).call('run', { ['"'.repeat(5000)]: 1 });
  t.true(isError && size <= 1000);
  const jobs = Array.from({ length: 99 }, (_, id) => ({ id, command: 'sleep' }));
  const reply = { text: 'a'.repeat(5000), structured: { id: 7, cwd: '"'.repeat(5000), shells: [{ jobs }] } };
  const { text, structured } = await outgoingReply(reply, new Secrets(), 1000);
  t.true(text.length <= 1000 && JSON.stringify(structured).length <= 1000);
  t.like(structured, { id: 7, notice: 'Some values are cut to fit the budget.' });
});

test('a lost folder is a refusal, and approve is told the true one', async (t) => {
  const folders = [];
  const { call, cwd } = openTools(t, { approve: (request) => folders.push(request.cwd) > 0 });
  await call('run', { command: 'mkdir gone; cd gone; rmdir ../gone; exit' });
  const { isError, said } = await call('run', { command: 'touch ran' });
  t.true(isError && said.includes(cwd) && !existsSync(join(cwd, 'ran')));
  t.like(await call('run', { command: 'pwd' }), { text: `${cwd}\n`, shellRestarted: true });
  t.deepEqual(folders, [cwd, cwd]);
  t.like(await call('run', { command: 'cd /', background: true, until: [] }), { cwd });
});
