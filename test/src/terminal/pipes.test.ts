import test from 'ava';
import { Terminal } from 'ptyrx';

async function launch(t, script, options) {
  const terminal = await Terminal.launch('sh', ['-c', script], options);
  t.teardown(() => terminal.close());
  return terminal;
}

test('large input and output pass whole through real pipes, and /dev/tty is the terminal', async (t) => {
  const stdin = 'é line\n'.repeat(500_000);
  const script = 'echo Pick >/dev/tty; read key </dev/tty; cat /dev/stdin; echo "$key" >/dev/stderr';
  const terminal = await launch(t, script, { stdin, stdout: 'pipe', stderr: 'pipe' });
  await terminal.waitForText('Pick');
  await terminal.type('2\n');
  const { stdout, stderr } = await terminal.waitForExit();
  t.deepEqual([stdout === stdin, stderr, terminal.screen.text().trim()], [true, '2\n', 'Pick\n2']);
});

test('the other streams stay on the terminal, and input may be left unread', async (t) => {
  const terminal = await launch(t, '[ -p /dev/stdin ] && [ -t 1 ] && [ -t 2 ]', { stdin: Buffer.alloc(1e6) });
  t.deepEqual(await terminal.waitForExit(), { exitCode: 0, signal: undefined });
});

test('an error has both ends of a piped stderr', async (t) => {
  const terminal = await launch(t, '{ echo panic; seq 9999; echo cause; } >&2; exit 2', { stderr: 'pipe' });
  await t.throwsAsync(terminal.waitForText('menu'), { message: /Standard error:\npanic.*more characters.*cause/s });
});

test('a stream that is no pipe is refused', async (t) => {
  for (const options of [{ stdin: 1 }, { stdout: 'inherit' }, { stderr: true }])
    await t.throwsAsync(Terminal.launch('true', [], options), { instanceOf: TypeError });
});
