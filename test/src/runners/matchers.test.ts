import test from 'ava';
import { expect } from 'expect';
import { Shell, Terminal } from 'ptyrx';
import { matchers } from '../../../src/matchers.js';
import { PANES, showing } from '../../helpers/pictures.js';
import { needing } from '../../helpers/programs.js';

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
  ]);
  await terminal.press('Enter');
  await t.notThrowsAsync(all);
  const exits = Promise.all([expect(terminal).toHaveExited(3), expect(terminal).toHaveExited({ timeoutMs: 3000 })]);
  await terminal.press('Enter');
  await t.notThrowsAsync(exits);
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
    [() => expect(terminal).not.toHaveCursor({ row: 1 }), /It takes x, y/],
    [() => expect(terminal.getByText('Quit')).toHaveStyle({}), /needs a style/],
    [() => expect(terminal.getByText('Quit')).not.toHaveCount('1'), /whole number/],
    [() => expect(terminal).not.toMatchScreenSnapshot(), /\.not/],
    [() => expect(terminal).toMatchScreenSnapshot(), /use terminal\.snapshot/],
  ])
    await t.throwsAsync(async () => misuse(), { instanceOf: TypeError, message });
});

test('each matcher fails where it should, with and without .not, and passes the other way', async (t) => {
  const terminal = await showing(t, PANES);
  const [files, log] = [terminal.getPane('Files'), terminal.getPane('Log')];
  for (const [subject, matcher, right, wrong] of [
    [log.getByText(/Error.*/), 'toBeVisible', []],
    [files.getByText('Error'), 'toBeVisible', undefined, []],
    [files.getRow('kB'), 'toHaveCount', [2], [1]],
    [files.getByText('b.txt'), 'toHaveStyle', [{ inverse: true }], [{ fg: 'gray' }]],
    [log, 'toContainText', ['to the remote'], ['12 kB']],
    [files.getRow('a.txt'), 'toContainText', [/12 kB$/], [/z*/]],
    [terminal, 'toContainText', ['boom'], ['bang']],
    [terminal, 'toHaveCursor', [{ y: 4 }], [{ shape: 'bar' }]],
    [terminal, 'toHaveTitle', ['drawn'], ['draw']],
    [terminal, 'toHaveTitle', [/^dr/], [/^aw/]],
    [terminal, 'toHaveExited', undefined, [0]],
  ]) {
    for (const [args, passing, failing] of [
      [right, expect(subject), expect(subject).not],
      [wrong, expect(subject).not, expect(subject)],
    ]) {
      if (!args) continue;
      await passing[matcher](...args);
      await t.throwsAsync(failing[matcher](...args, BRIEFLY), { message: /Timed out/ }, matcher);
    }
  }
});

test('no matcher passes in a pane that is missing, or on concealed text', async (t) => {
  const terminal = await showing(t, [...PANES, '\x1b[8msesame']);
  const inside = expect(terminal.getPane('Logs').getByText('Error'));
  for (const fail of [
    () => inside.not.toBeVisible(BRIEFLY),
    () => inside.toHaveCount(0, BRIEFLY),
    () => inside.not.toHaveCount(1, BRIEFLY),
    () => inside.not.toHaveStyle({ bold: true }, BRIEFLY),
    () => expect(terminal.getPane('Logs')).not.toContainText('Error', BRIEFLY),
  ])
    await t.throwsAsync(fail, { message: /The panes that were seen.*"Log"/s });
  await expect(terminal.getPane('Logs')).not.toBeVisible();
  await t.throwsAsync(expect(terminal.getByText('sesame')).toBeVisible(BRIEFLY), { message: /concealed/ });
  await t.throwsAsync(expect(terminal).toContainText('sesame', BRIEFLY), { message: /concealed/ });
  await expect(terminal.getByText('sesame')).toHaveStyle({ hidden: true });
});

test('a typo in a value or an option is refused', async (t) => {
  const terminal = await menu(t);
  const quit = expect(terminal.getByText('Quit'));
  for (const [typo, message] of [
    [() => quit.not.toHaveStyle({ fg: 'gren' }), /gren/],
    [() => quit.not.toHaveStyle({ bold: 1 }), /true, false/],
    [() => quit.toBeVisible({ visible: false }), /no option "visible"/],
    [() => quit.toContainText(''), /empty/],
    [() => expect(terminal).not.toContainText('a\tb'), /tab/],
    [() => expect(terminal).not.toHaveCursor({ shape: 'beam' }), /block, underline, bar/],
    [() => expect(terminal).not.toHaveCursor({ x: '3' }), /whole number/],
    [() => expect(terminal).toHaveCursor({ x: undefined }), /needs a value/],
    [() => expect(terminal).toHaveExited({ exitCode: 0 }), /no option "exitCode"/],
    [() => expect(terminal).not.toHaveExited(256), /at most 255/],
    [() => expect(terminal).not.toHaveTitle(undefined), /string or a RegExp/],
    [() => expect(terminal).not.toMatchInlineScreenSnapshot(), /\.not/],
  ])
    await t.throwsAsync(async () => typo(), { message });
});

test("a launch's timeoutMs holds for matchers, where it is longer than theirs (slow)", async (t) => {
  for (const [timeoutMs, message] of [
    [3200, /after 3200 ms/],
    [50, /after 3000 ms/],
  ]) {
    const terminal = await showing(t, ['text'], { timeoutMs });
    await t.throwsAsync(expect(terminal).toContainText('never'), { message });
  }
});

test('a Shell has locators and matchers, which follow it past a move to the background', async (t) => {
  const shell = await Shell.open({ shell: 'bash' });
  t.teardown(() => shell.close());
  const job = shell.start(String.raw`printf '\e]2;job\a\e[1m%s\e[m\n' $((6 * 7)); read`);
  await expect(shell.getByText('42')).toHaveStyle({ bold: true }, { timeoutMs: 60_000 });
  await expect(shell).toHaveTitle('job');
  t.regex(shell.snapshot({ mask: ['42'] }), /^│▒▒$/m);
  const later = shell.getByText('81').waitFor({ timeoutMs: 60_000 });
  await job.toBackground();
  await shell.run('echo $((9 * 9))');
  await later;
  await expect(shell).toContainText('81');
  t.throws(() => expect(shell).toHaveExited(), { message: /needs a Terminal/ });
  const never = t.throwsAsync(shell.getByText('never').waitFor({ timeoutMs: 60_000 }), { message: /shell was closed/ });
  await Promise.all([shell.close(), never]);
});

async function running(t, script) {
  const terminal = await Terminal.launch('sh', ['-c', script]);
  t.teardown(() => terminal.close());
  return terminal;
}

test('toHaveText takes the whole text, as a string, a pattern or a list of lines', async (t) => {
  const terminal = await running(t, "echo '┌─List──┐\n│   a\u00a0b │\n│       │\n│ > foo │\n└───────┘'; read a");
  const [pane, row] = [terminal.getPane('List'), terminal.getRow('foo')];
  for (const text of ['a b\n\n> foo', ['  a b', '', /^> f/], /b\n\n>/]) await expect(pane).toHaveText(text);
  await expect(pane.getRow('foo')).toHaveText('> foo');
  await expect(row).not.toHaveText('> fo');
  for (const text of ['a b', ['a b', ''], ['a b', '', '> fo'], ['> foo', '', 'a b'], /bar/])
    await t.throwsAsync(expect(pane).toHaveText(text, BRIEFLY), { message: /Its text is " {2}a.b\\n\\n> foo"/ });
  await t.throwsAsync(expect(terminal.getRow('Misspelt')).not.toHaveText('a', BRIEFLY));
  for (const empty of ['', ' ', [], ['']]) t.throws(() => expect(pane).not.toHaveText(empty), { message: /empty/ });
  for (const matcher of ['toContainText', 'toHaveTitle'])
    t.throws(() => expect(terminal)[matcher](''), { message: /empty/ });
});

test('toBeHidden waits for the text to go, and its negation for the text to come', async (t) => {
  const terminal = await menu(t);
  await t.throwsAsync(expect(terminal.getByText('Quit')).toBeHidden(BRIEFLY), { message: /to be hidden.*1 match/s });
  const both = [expect(terminal.getByText('Quit')).toBeHidden(), expect(terminal.getByText('gone')).not.toBeHidden()];
  await terminal.press('Enter');
  await t.notThrowsAsync(Promise.all(both));
});

test('toHaveRestoredTerminal waits for the exit, and names all that was not restored', async (t) => {
  const enter = String.raw`old=$(stty -g); stty -echo -opost; printf '\033[?1049;1002h\033[?25;7l\033[2;5r\033[1m\033]4;1;#123456\a\033]2;app\aup'`;
  const leave = String.raw`stty $old; printf '\033[r\033[m\033]104\a\033[?1049;1002;12l\033[?25;7h'`;
  const tidy = await running(t, `${enter}; read a; ${leave}`);
  await tidy.waitForText('up');
  await t.throwsAsync(expect(tidy).toHaveRestoredTerminal(BRIEFLY), { message: /still running/ });
  await t.throwsAsync(expect(tidy).not.toHaveRestoredTerminal(BRIEFLY), { message: /still running/ });
  await tidy.press('Enter');
  await expect(tidy).toHaveRestoredTerminal();

  const careless = await running(t, enter);
  const { message } = await t.throwsAsync(expect(careless).toHaveRestoredTerminal());
  const parts = ['alternateScreen is true', 'cursorVisible is false', 'mouse is "drag"', 'no-wrap', 'scrolling region'];
  for (const part of [...parts, 'bold', 'palette', 'echo is off', 'stty -a']) t.true(message.includes(part), part);
});

needing('less', 'vim')('less and vim restore the terminal, unless they are killed', async (t) => {
  for (const [script, keys] of [
    ['exec less package.json', 'q'],
    ['exec vim -u NONE -i NONE -n package.json', ':q\n'],
  ]) {
    const [quitting, killed] = [await running(t, script), await running(t, script)];
    await Promise.all([quitting.waitForText('"name"'), killed.waitForText('"name"')]);
    await quitting.type(keys);
    await expect(quitting).toHaveRestoredTerminal();
    killed.kill('SIGKILL');
    await t.throwsAsync(expect(killed).toHaveRestoredTerminal(), { message: /alternateScreen.*echo is off/s });
  }
});
