import test from 'ava';
import { PTYRX } from '../../helpers/built.js';
import { execute } from '../../helpers/system.js';

test('run --stdin pipes its input, and each command reads on where the last stopped', async (t) => {
  const args = ['run', '--shell', 'bash', '--stdin', 'read a; echo $a', 'true', 'wc -c | tr -d " "'];
  const result = await execute(process.execPath, [PTYRX, ...args], { input: `first\n${'\0'.repeat(5_000_000)}` });
  t.deepEqual(result, { code: 0, stdout: 'first\n5000000\n', stderr: '' });
});

test('run --no-tty gives the commands a pipe', async (t) => {
  const args = [PTYRX, 'run', '--shell', 'bash', '--no-tty', '[ -t 1 ] || echo piped; cat'];
  t.like(await execute(process.execPath, args, { input: 'unread' }), { code: 0, stdout: 'piped\n' });
});
