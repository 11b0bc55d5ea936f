import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Shell } from 'ptyrx';
import { scratchFolder } from '../../helpers/system.js';

test('a shell waits for its screen and takes a screenshot, as a terminal does', async (t) => {
  const shell = await Shell.open();
  t.teardown(() => shell.close());
  shell.start('echo $((6 * 7))th');
  t.like(await shell.waitForText('42th'), { text: '42th', x: 0 });
  const path = join(scratchFolder(t), 'shell.svg');
  await shell.screenshot(path, { quietMs: 1 });
  t.regex(readFileSync(path, 'utf8'), />42th/);
  await shell.close();
  await t.throwsAsync(shell.waitForText('never'), { code: 'EXITED', message: /the shell was closed/ });
});
