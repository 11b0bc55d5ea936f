import { expect as base, test } from '@playwright/test';
import { Terminal } from 'ptyrx';
import { matchers } from 'ptyrx/matchers';

const expect = base.extend(matchers);

test('a menu', async () => {
  const terminal = await Terminal.launch('sh', ['-c', 'printf "+-Menu--+\\n| Apple |\\n+-------+\\n"; read key']);
  const menu = terminal.getPane('Menu');
  await expect(menu.getByText('Apple')).toBeVisible();
  await expect(menu).not.toContainText('Pear');
  await expect(menu).toMatchScreenSnapshot('menu');
  await expect(menu).toHaveText(['Apple']);
  await expect(menu.getByText('Pear')).toBeHidden();
  const failure = await expect(terminal).toHaveTitle('Fruit', { timeoutMs: 1 }).catch(String);
  expect(failure).toMatch(/no title/);
  // @ts-expect-error There is no such option.
  expect(() => expect(terminal).toHaveCursor({ row: 1 })).toThrow();
  await terminal.close();
});
