import test from 'ava';
import { Terminal } from 'ptyrx';

/** It takes a key at once and answers late, in two writes, while a counter ticks. */
const MENU = String.raw`let [n, ticks, keys] = [1, 0, 0];
const write = (text) => process.stdout.write(text);
setInterval(() => write('\x1b[2H' + ticks++), 20);
process.stdin.setRawMode(true).on('data', (key) => {
  if (String(key) === 'q') return write('\x1b[3Hkeys: ' + keys + '.');
  keys++;
  setTimeout(() => write('\x1b[H\x1b[K'), 60);
  setTimeout(() => write('\x1b[H> task ' + (n = Math.min(n + 1, 4))), 120);
});
write('\x1b[?25l> task 1');`;

test('pressUntil stops at its goal, and tells of the end of a list (slow)', async (t) => {
  const terminal = await Terminal.launch(process.execPath, ['-e', MENU]);
  t.teardown(() => terminal.close());
  t.is((await terminal.pressUntil('j', terminal.getByText('task 4'))).text, 'task 4');
  await terminal.pressUntil('j', /task 4/);
  await t.throwsAsync(terminal.pressUntil('j', 'task 5', { timeoutMs: 2000 }), {
    message: /j was pressed once.*end of a list/,
  });
  await terminal.press('q');
  t.is((await terminal.waitForText(/keys: \d+\./)).text, 'keys: 4.');
});

test('delayMs parts the keys', async (t) => {
  const terminal = await Terminal.launch('cat');
  t.teardown(() => terminal.close());
  const start = performance.now();
  await terminal.type('abcd', { delayMs: 100 });
  t.true(performance.now() - start >= 300);
  await terminal.waitForText('abcd');
  await t.throwsAsync(terminal.type('a', { delayMs: -1 }), { instanceOf: RangeError });
  await t.throwsAsync(terminal.paste('a', { delayMs: 1 }), { instanceOf: TypeError });
});
