import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { matchers } from '../../../src/matchers.js';
import { needing } from '../../helpers/programs.js';
import { ROOT, scratchFolder } from '../../helpers/system.js';

const ASK = join(ROOT, 'test/fixtures/programs/ask.js');
const SECRET = 'x7"Kq\\9+zw';
/** Any three characters of it that no escaping changes. */
const PIECE = /x7\W+Kq|9\W+zw/;

/** The message of a wait that fails after `steps`, and the data of the trace. */
async function after(t, [file, ...args], steps, options = {}) {
  const trace = join(scratchFolder(t), 'trace.html');
  const terminal = await Terminal.launch(file, args, { trace, timeoutMs: 60_000, ...options });
  t.teardown(() => terminal.close());
  await terminal.waitForText(/\S/);
  await steps(terminal);
  const { message } = await t.throwsAsync(terminal.waitForText('never', { timeoutMs: 1 }));
  await terminal.close();
  const [, data] = readFileSync(trace, 'utf8').match(/id="data">(.*)<\/script>/);
  return { message, inputs: message.split('The last inputs:\n')[1].trim().split('\n  '), data };
}

const ask = (prompt, echo = 'nothing') => [process.execPath, ASK, prompt, echo];

function answering(text, options = {}) {
  return async (terminal) => {
    await terminal.type(text, options);
    await terminal.press('Enter');
    await terminal.waitForText('taken');
  };
}

test.serial('a line that the program does not print back is in no error and no trace', async (t) => {
  const { inputs, data } = await after(t, ask('Kod: ', 'stars'), answering(SECRET));
  t.deepEqual(inputs, ['type(••••••)', 'press("Enter")']);
  t.notRegex(data, PIECE);
});

test.serial('a line that the program prints back is shown', async (t) => {
  const { inputs, data } = await after(t, ask('Name: ', 'keys'), answering(SECRET));
  t.is(inputs[0], `type(${JSON.stringify(SECRET)})`);
  t.regex(data, PIECE);
});

test.serial('an echo counts although it is wiped before any frame has it', async (t) => {
  const script = String.raw`stty -echo -icanon; echo go; read line; printf '%s\r\033[Ktaken' "$line"; read line`;
  const { inputs } = await after(t, ['sh', '-c', script], answering('hello'));
  t.is(inputs[0], 'type("hello")');
});

test.serial('a short answer is shown, unless the prompt asks for a password', async (t) => {
  t.is((await after(t, ask('Go on? '), answering('yes'))).inputs[0], 'type("yes")');
  t.is((await after(t, ask('Password: '), answering('yes'))).inputs[0], 'type(••••••)');
});

test.serial('a secret that is pressed key by key is masked', async (t) => {
  const { inputs } = await after(t, ask('Kod: '), async (terminal) => {
    for (const key of [...'4711', 'Enter']) await terminal.press(key);
    await terminal.waitForText('taken');
  });
  t.deepEqual(inputs, [...Array(4).fill('press(••••••)'), 'press("Enter")']);
});

test.serial(
  'a declared secret is taken off the screens of a trace, also while it is typed and where it wraps',
  async (t) => {
    const { inputs, data } = await after(t, ask('Name: ', 'keys'), answering(SECRET, { secret: true }), { cols: 11 });
    t.is(inputs[0], 'type(••••••)');
    t.notRegex(data, PIECE);
    t.notRegex(data, /Name: x7/);
    t.regex(data, /Name: •••••".*"•••••"/);
  },
);

test.serial("an error's own words and its screen have no secret", async (t) => {
  await after(
    t,
    ask('Name: ', 'keys'),
    async (terminal) => {
      await answering(SECRET, { secret: true })(terminal);
      const { message, stack, summary } = await t.throwsAsync(terminal.waitForNoText(SECRET, { timeoutMs: 1 }));
      t.regex(message, /Name: •+/);
      t.notRegex(message + stack + summary, PIECE);
    },
    { cols: 11 },
  );
});

test.serial("a matcher's message has no password that the program has let out", async (t) => {
  await after(t, ['bash', '-c', 'read -rsp "Key: " key; echo "taken $key"; read'], async (terminal) => {
    await answering(SECRET)(terminal);
    const { pass, message } = await matchers.toContainText.call({ isNot: true }, terminal, SECRET, { timeoutMs: 1 });
    t.true(pass);
    t.regex(message(), /not\.toContainText\("•+"\).*│ Key: taken •+/s);
    t.notRegex(message(), PIECE);
  });
});

test.serial('an error does not name the text that a hung program has not printed back', async (t) => {
  await after(t, ask('> '), async (terminal) => {
    await terminal.type('hello\r');
    await t.throwsAsync(terminal.waitForText('hello', { timeoutMs: 1 }), { message: /the text "•+".*type\(•+\)/s });
  });
});

test.serial('a misspelt option is refused before the text is sent', async (t) => {
  const { message, data } = await after(t, ask('Name: ', 'keys'), async (terminal) => {
    await t.throwsAsync(terminal.type(SECRET, { secrte: true }), { message: /secrte.*secret/s });
    await answering('Ada')(terminal);
  });
  t.regex(message, /Name: Ada/);
  t.notRegex(message + data, PIECE);
});

needing('whiptail')("whiptail's password box is secret, and its input box is not", async (t) => {
  const inputIn = async (box) => {
    const script = `whiptail --${box} Kod 8 40 2>/dev/null; echo taken; read line`;
    return (await after(t, ['sh', '-c', script], answering('abcd1234'))).inputs[0];
  };
  t.deepEqual([await inputIn('passwordbox'), await inputIn('inputbox')], ['type(••••••)', 'type("abcd1234")']);
});

needing('whiptail')('a dialog asks for a password above its field, and may print the answer', async (t) => {
  const dialog = (box, question) => ['sh', '-c', `whiptail --${box} ${question} 12 40; echo taken; read line`];
  const filling = async (terminal) => {
    await terminal.waitForText('<Ok>');
    await answering(SECRET)(terminal);
  };
  const { message, data } = await after(t, dialog('passwordbox', 'Password'), filling);
  t.notRegex(message + data, PIECE);
  t.regex((await after(t, dialog('inputbox', 'Name'), filling)).inputs[0], PIECE);
});
