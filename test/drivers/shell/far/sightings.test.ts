import { execFileSync } from 'node:child_process';
import test from 'ava';
import fc from 'fast-check';
import { callTableFor } from '../../../../drivers/process/system-calls.js';
import { withoutEscapes } from '../../../../drivers/shell/far/carrier.js';
import { SCRIPT_READER, scriptLines } from '../../../../drivers/shell/far/far-lines.js';
import { activityOf } from '../../../../drivers/shell/far/sightings.js';
import { holds } from '../../../helpers/streams.js';

const interestOf = (record, read = 0) => activityOf(`|7/task/7,own,${record}`, callTableFor(read)).interest;

test("the numbers are those of the far kernel's table", (t) => {
  t.deepEqual([interestOf('lines,S,x,63 0x0, 0,,', 63), interestOf('lines,S,x,63 0x0, 0,,')], ['reading', 'unknown']);
});

test('where Yama hides the call, nothing is certain, and a sleep is still no question', (t) => {
  const records = [
    'lines,S,wait_woken',
    'keys,S,do_sys_poll',
    'lines,S,do_epoll_wait',
    'lines,S,hrtimer_nanosleep',
    'lines,R,0',
    'lines,S,0',
  ];
  t.deepEqual(
    records.map((record) => interestOf(`${record},, 0,,`)),
    ['listening', 'listening', 'unknown', 'none', 'none', 'unknown'],
  );
  t.true(activityOf('|7/task/7,own,hidden,S,0,,,,', callTableFor(0)).hidesInput);
});

test('any bytes come through the lines, which run nothing in a shell', (t) => {
  const bytes = fc.uint8Array({ maxLength: 600, size: 'max' });
  holds(
    t,
    fc.property(bytes, (data) => {
      const text = Buffer.from(data).toString('latin1');
      const input = scriptLines(text);
      const read = execFileSync('sh', ['-c', SCRIPT_READER], { input }).toString();
      return read === text && execFileSync('sh', ['-eu'], { input, env: { PATH: process.env.PATH } }).length === 0;
    }),
    20,
  );
});

test("each client's own escapes are switched off", (t) => {
  const changed = (line) =>
    withoutEscapes(line.split(' '))
      .join(' ')
      .replace(/=ctrl\S+/, '');
  t.deepEqual(['docker run -it a', 'podman --root x exec -it a', 'docker compose run a'].map(changed), [
    'docker run --detach-keys -it a',
    'podman --root x exec --detach-keys -it a',
    'docker compose run a',
  ]);
});
