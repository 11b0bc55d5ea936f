import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { scratchFolder } from '../../../helpers/system.js';

async function sh(t, script, options) {
  const terminal = await Terminal.launch('bash', ['-c', script], { timeoutMs: 60_000, ...options });
  t.teardown(() => terminal.close());
  return terminal;
}
const SOON = { timeoutMs: 1 };
const BUTTONS = "printf 'Save  \\e[7mSave\\e[m  \\e[7mS\\e[mave\\n'";

test('a locator picks by style, region and number, and retries until it can click', async (t) => {
  const terminal = await sh(
    t,
    `stty -echo; ${BUTTONS}; read; printf '\\e[?1000;1006h'; read -rd M at; echo "at \${at#*;}"; read`,
  );
  const xs = (options) =>
    terminal
      .getByText('Save', options)
      .matchesOn(terminal.screen)
      .map(({ x }) => x);
  await terminal.getByText('Save', { nth: 2 }).waitFor();
  t.deepEqual(
    [{ style: { inverse: true } }, { region: { x: 5, y: 0, width: 20, height: 1 } }, { nth: -1 }, { nth: -4 }].map(xs),
    [[6], [6, 12], [12], []],
  );
  t.is(await terminal.getByText('Save').count(), 3);
  await t.throwsAsync(terminal.getByText('Save').click(), {
    code: 'AMBIGUOUS',
    message: /3 matches.*nth 1: "Save" at \(6, 0\), inverse/s,
  });
  const save = terminal.getByText('Save', { style: { inverse: true } });
  await t.throwsAsync(save.click(SOON), { code: 'TIMEOUT', message: /has not asked for the mouse/ });
  await Promise.all([save.click(), terminal.press('Enter')]);
  await terminal.waitForText('at 7;1');
  await t.throwsAsync(save.hover(SOON), { message: /movement/ });
  t.throws(() => terminal.getByText('a', { style: { invert: true } }), { instanceOf: TypeError, message: /inverse/ });
});

test("a failure has the test's line, a near miss and the last inputs", async (t) => {
  const terminal = await sh(t, "echo needle; seq 30; printf '\\e[1mQuit\\e[m'; read; read");
  await terminal.waitForText('Quit');
  await terminal.type('x');
  const { stack, message } = await t.throwsAsync(terminal.waitForText('needle', SOON), { message: /scrolled off/ });
  t.regex(
    stack.split('\n').find((line) => /^\s+at /.test(line)),
    /locator\.test\.ts:\d+/,
  );
  t.regex(message, /│ Quit.*The last inputs:\n {2}type\("x"\)$/s);
  await t.throwsAsync(terminal.waitForText('quit', SOON), { message: /differs in case.*"Quit"/ });
  await t.throwsAsync(terminal.getByText('Quit', { style: { dim: true } }).waitFor(SOON), {
    message: /differs in style.*bold/,
  });
  t.like(await terminal.getByText('needle', { scrollback: true }).waitFor(), { y: -8 });
  t.is(await terminal.getByText('needle').waitFor({ state: 'hidden' }), undefined);
});

for (const [how, prompt] of [
  ['reads a line', 'read -sp "Key: "'],
  ['reads keys', 'read -sn 7 -p "Password: "'],
]) {
  test(`a password is masked in errors and traces, where the prompt ${how}, even if it is typed ahead`, async (t) => {
    const trace = join(scratchFolder(t), 'trace.html');
    const terminal = await sh(t, `${prompt}; echo taken; sleep 600`, { trace });
    await terminal.type('sesame\n');
    await terminal.waitForText('taken');
    const { message } = await t.throwsAsync(terminal.waitForText('never', SOON));
    await terminal.close();
    t.regex(message, /type\(•+\)/);
    t.notRegex(message + readFileSync(trace, 'utf8'), /sesame/);
  });
}

test('a double click is two presses and releases on one cell', async (t) => {
  const terminal = await sh(
    t,
    String.raw`stty -echo -icanon; printf '\e[?1000;1006h go\n'; while read -rd m; do echo "$REPLY" | tr -d '\033'; done`,
  );
  await terminal.getByText('go').dblclick();
  await terminal.dblclick(4, 0);
  await t.notThrowsAsync(terminal.waitForText(/(\[<0;2;1M\[<0;2;1\n){2}(\[<0;5;1M\[<0;5;1\n){2}/));
});
