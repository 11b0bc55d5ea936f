import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import test from 'ava';
import { openShell } from '../../helpers/shells.js';

test('bad options for one command are refused, and nothing runs', async (t) => {
  const { shell, home } = await openShell(t);
  for (const options of [
    { cwd: '' },
    { cwd: 'a\0' },
    { env: { 'A B': '1' } },
    { env: { '1A': '' } },
    { env: { A: '\0' } },
  ])
    t.throws(() => shell.start('touch ran', options), { code: 'BAD_COMMAND' });
  for (const options of [
    { cwd: 1 },
    { env: null },
    { env: { A: 1 } },
    { stdin: 1 },
    { stdin: null },
    { stderr: 'pipe' },
  ])
    t.throws(() => shell.start('touch ran', options as never), { instanceOf: TypeError, message: /must be/ });
  await shell.run('true');
  t.false(existsSync(join(home, 'ran')));
});

for (const [place, options] of Object.entries({ locally: {}, 'with via': { via: ['env'] } })) {
  test(`a stream as stdin may end, fail or stall, ${place}`, async (t) => {
    const { shell, home } = await openShell(t, 'bash', options);
    t.is((await shell.run('cat', { stdin: Readable.from(['a', Buffer.from('b\n')]) })).text, 'ab\n');
    const broken = (async function* () {
      yield 'half';
      throw new Error('broken');
    })();
    await t.throwsAsync(shell.run('cat && touch ran', { stdin: broken }).result, { message: 'broken' });
    t.is((await shell.run('cat', { stdin: new PassThrough(), timeoutMs: 50 })).stoppedBy, 'timeout');
    t.false(existsSync(join(home, 'ran')));
  });
}

test('a separate stderr is bounded, and a job that outlives it is not killed', async (t) => {
  const { shell } = await openShell(t);
  const { stderr = '' } = await shell.run('seq 100000 >&2', { stderr: 'separate', maxOutputBytes: 1000 });
  t.true(stderr.length < 1200 && stderr.startsWith('1\n') && stderr.endsWith('\n100000\n'));
  await shell.run('mkfifo go; { read <go; seq 100000 >&2; } &', { stderr: 'separate' });
  t.is((await shell.run('echo >go; wait $!')).exitCode, 0);
});
