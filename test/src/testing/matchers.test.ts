import test from 'ava';
import { expect } from 'expect';
import { Terminal } from 'ptyrx';
import { matchers } from '../../../src/matchers.js';

expect.extend(matchers);
const BRIEFLY = { timeoutMs: 20 };
const MENU = String.raw`stty -echo; printf 'Save \033[7mSave\033[m \033[1mQu\033[mit 12 left'; read a; printf '\033[H\033[2J\033[?25lgone'; read a; exit 3`;

async function menu(t) {
  const terminal = await Terminal.launch('sh', ['-c', MENU]);
  t.teardown(() => terminal.close());
  await terminal.waitForText('left');
  return terminal;
}

test('each matcher, and its negation, retries until it holds', async (t) => {
  const terminal = await menu(t);
  const all = Promise.all([
    expect(terminal.getByText('gone')).toBeVisible(),
    expect(terminal.getByText('Save')).not.toBeVisible(),
    expect(terminal.getByText('Save')).toHaveCount(0),
    expect(terminal.getByText('gone')).toHaveStyle({ bold: false }),
    expect(terminal.getByText(/go\w+/)).toContainText('one'),
    expect(terminal).toContainText(/gone/g),
    expect(terminal).not.toContainText('Quit'),
    expect(terminal).toHaveCursor({ x: 4, visible: false }),
    expect(terminal).not.toHaveCursor({ visible: true }),
    expect(terminal).toHaveExited(3),
    expect(terminal).toHaveExited({ timeoutMs: 3000 }),
  ]);
  await terminal.press('Enter', 'Enter');
  await t.notThrowsAsync(all);
});

test('a failure says what there was instead, and shows the screen', async (t) => {
  const terminal = await menu(t);
  const text = (target) => expect(terminal.getByText(target));
  for (const [fail, reason] of [
    [() => text('quit').toBeVisible(BRIEFLY), /case/],
    [() => text('Quit').not.toBeVisible(BRIEFLY), /not to be visible.*Found 1 match:/s],
    [() => text('Save').toHaveCount(1, BRIEFLY), /Found 2 matches:.*\(5, 0\), inverse/s],
    [() => text('Quit').toHaveStyle({ bold: true }, BRIEFLY), /It has \{ bold: false \}/],
    [() => text('Save').toHaveStyle({ inverse: false }, BRIEFLY), /Pick one/],
    [() => text('Misspelt').not.toHaveStyle({ bold: true }, BRIEFLY), /no match/],
    [() => text(/\d+ left/).toContainText('13', BRIEFLY), /Its text is "12 left"/],
    [() => expect(terminal).toHaveCursor({ x: 0 }, BRIEFLY), /The cursor has \{ x: 22/],
    [() => expect(terminal).toHaveExited(BRIEFLY), /still running/],
  ]) {
    const { message } = await t.throwsAsync(fail, { message: reason });
    t.regex(message, /│ Save Save Quit/);
  }
});

test('the wrong exit code fails without waiting for the time to run out', async (t) => {
  const terminal = await menu(t);
  await terminal.press('Enter', 'Enter');
  await t.throwsAsync(expect(terminal).toHaveExited(0, { timeoutMs: 600_000 }), { message: /exited with code 3/ });
  await t.throwsAsync(expect(terminal).not.toHaveExited(), { message: /not to have exited/ });
  await expect(terminal).not.toHaveExited(0);
});

test('misuse is a TypeError, under .not too', async (t) => {
  const terminal = await menu(t);
  for (const [misuse, message] of [
    [() => expect(terminal).not.toBeVisible(), /needs a locator/],
    [() => expect(Promise.resolve(terminal)).not.toHaveExited(), /Await it first/],
    [() => expect('text').not.toContainText('a'), /a Terminal or a locator/],
    [() => expect(terminal).not.toContainText(1), /string or a RegExp/],
    [() => expect(terminal).not.toHaveCursor({ row: 1 }), /some of x, y/],
    [() => expect(terminal.getByText('Quit')).toHaveStyle({}), /some of fg, bg/],
    [() => expect(terminal.getByText('Quit')).not.toHaveCount('1'), /whole number/],
    [() => expect(terminal).not.toMatchScreenSnapshot(), /\.not/],
    [() => expect(terminal).toMatchScreenSnapshot(), /use terminal\.snapshot/],
  ])
    await t.throwsAsync(async () => misuse(), { instanceOf: TypeError, message });
});
