import { test } from 'ptyrx/vitest';
import { expect } from 'vitest';

test('a menu', async ({ launch }) => {
  const terminal = await launch('sh', ['-c', 'printf "+-Menu--+\\n| Apple |\\n+-------+\\n"; read key']);
  const menu = terminal.getPane('Menu');
  await expect(menu.getByText('Apple')).toBeVisible();
  await expect(menu).not.toContainText('Pear');
  await expect(menu).toMatchScreenSnapshot('menu');
  const failure = await expect(terminal).toHaveTitle('Fruit', { timeoutMs: 1 }).catch(String);
  expect(failure).toMatch(/no title/);
  // @ts-expect-error There is no such option.
  expect(() => expect(terminal).toHaveCursor({ row: 1 })).toThrow();
  await terminal.close();
});
