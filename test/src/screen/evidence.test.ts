import test from 'ava';
import { Terminal } from 'ptyrx';
import { needing } from '../../helpers/programs.js';

const BRIEFLY = { timeoutMs: 20 };
const DIALOG = String.raw`printf '\e[?1049hDelete?'; read -sn1; printf '\e[?1049l'`;

async function sh(t, script, options?) {
  const terminal = await Terminal.launch('bash', ['-c', script], options);
  t.teardown(() => terminal.close());
  return terminal;
}

for (const end of ['kill -SEGV $$', 'exit 2', 'exit 0']) {
  test(`a dialog has not gone by "${end}", unless the test expects the exit`, async (t) => {
    const terminal = await sh(t, `${DIALOG}; ${end}`);
    await terminal.waitForText('Delete?');
    await terminal.press('y');
    await terminal.exited;
    const refusal = { code: 'EXITED', message: /waitForExit/ };
    await t.throwsAsync(terminal.waitForNoText('Delete?'), refusal);
    await t.throwsAsync(terminal.getByText('Delete?').waitFor({ state: 'hidden' }), refusal);
    await t.throwsAsync(terminal.getByText('Delete?').count(), refusal);
    await terminal.waitForExit();
    await terminal.waitForNoText('Delete?');
  });
}

test('an absence waits for the program to draw, and its moment may outlast the timeout', async (t) => {
  const terminal = await sh(t, 'stty -echo; read; echo ready; read');
  await t.throwsAsync(terminal.waitForNoText('Error', BRIEFLY), { message: /drawn nothing/ });
  await terminal.press('Enter');
  await terminal.waitForText('ready');
  await terminal.waitForNoText('Error', BRIEFLY);
});

test('a wrapped phrase and a dropped row are not absent', async (t) => {
  const rows =
    'the server said that it could\nnot connect\n┌──────────┐\n│ disk is  │\n│ full now │\n└──────────┘\nab\ncd';
  const terminal = await sh(t, `seq 40; echo '${rows}'; read`, { scrollback: 5 });
  await terminal.waitForText('cd');
  for (const phrase of ['could not connect', 'is full'])
    await t.throwsAsync(terminal.waitForNoText(phrase, BRIEFLY), { message: /has wrapped it/ });
  const dropped = terminal.getByText('Error', { scrollback: true });
  await t.throwsAsync(dropped.waitFor({ state: 'hidden', ...BRIEFLY }), { message: /scrollback is full/ });
  await terminal.waitForNoText('ab cd');
});

test('nothing succeeds on nothing', async (t) => {
  const terminal = await sh(t, 'echo OK; read');
  await t.throwsAsync(terminal.clickText('OK'), { message: /not asked for the mouse/ });
  await t.throwsAsync(terminal.type(''), { instanceOf: RangeError });
  await t.throwsAsync(
    terminal.waitFor((screen) => screen.findAll('absent'), BRIEFLY),
    { code: 'TIMEOUT' },
  );
  await terminal.press('Enter');
  await terminal.exited;
  const inputs = {
    type: ['a'],
    press: ['Up'],
    paste: ['a'],
    write: ['a'],
    click: [0, 0],
    wheel: [0, 0, 1],
    focus: [],
    resize: [9, 9],
  };
  for (const [method, args] of Object.entries(inputs))
    await t.throwsAsync(terminal[method](...args), { code: 'EXITED', message: /Cannot send input/ }, method);
});

const PANIC = String.raw`seq 50; printf 'panic: nil map \e[8mconcealed\e[m made-up-0123\n'; seq -f 'frame %g' 200`;
for (const [where, script] of [
  ['scrolled off', PANIC],
  ['scrolled off the alternate screen', String.raw`printf '\e[?1049h'; ${PANIC}`],
  ['gone with the alternate screen', String.raw`printf '\e[?1049hpanic: nil map\e[?1049l'`],
]) {
  test(`an error has a crash's words that have ${where}`, async (t) => {
    const terminal = await sh(t, `${script}; exit 2`, { secrets: ['made-up-0123'] });
    const { message } = await t.throwsAsync(terminal.waitForText('never'));
    t.regex(message, /panic: nil map/);
    t.notRegex(message, /concealed|made-up/);
  });
}

needing('vim')("vim's text goes when it is deleted, and not when vim is killed", async (t) => {
  const terminal = await sh(t, 'exec vim -u NONE -i NONE -n -N');
  await terminal.waitForText('~');
  await terminal.type('ifirst\nsecond');
  await terminal.waitForText('second');
  await terminal.press('Escape', 'd', 'd');
  await terminal.waitForNoText('second');
  terminal.kill('SIGTERM');
  await t.throwsAsync(terminal.waitForNoText('first'), { code: 'EXITED' });
});
