import test from 'ava';
import { filter, from, lastValueFrom } from 'rxjs';
import { CELL_HEIGHT, CELL_WIDTH } from '../../../operators/model/cell-size.js';
import { emulate, Terminal } from '../../../src/index.js';

async function screenAfter(text, ...widths) {
  const inputs = [Buffer.from(text), ...widths.map((cols) => ({ type: 'resize', cols, rows: 24 })), { type: 'frame' }];
  const frames$ = from(inputs).pipe(
    emulate({}),
    filter(({ type }) => type === 'frame'),
  );
  return (await lastValueFrom(frames$)).screen;
}

test('narrowing and widening again keeps the gaps of tabs and cursor moves', async (t) => {
  for (const text of ['alpha\tbeta\tgamma\x1b[30Cend', 'a日本語日本語日本語'])
    for (const cols of [6, 8, 13, 48])
      t.is((await screenAfter(text, cols, 80)).text(), (await screenAfter(text)).text());
});

test('a cluster of more than two columns goes on in the next cell', async (t) => {
  const screen = await screenAfter('स्त्री');
  t.deepEqual([screen.cursor.x, screen.text().trim()], [4, 'स्त्री']);
});

test('the pty has its size in pixels, also after a resize', async (t) => {
  const script = `import fcntl, struct, termios
while True: input('%d %d %d %d' % struct.unpack('4H', fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8))))`;
  const terminal = await Terminal.launch('python3', ['-c', script]);
  t.teardown(() => terminal.close());
  await terminal.waitForText('24 80 800 456');
  await terminal.resize(50, 10);
  await terminal.press('Enter');
  await t.notThrowsAsync(terminal.waitForText(`10 50 ${50 * CELL_WIDTH} ${10 * CELL_HEIGHT}`));
});
