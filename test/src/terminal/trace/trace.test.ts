import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { inBrowser, openPage } from '../../../helpers/browser.js';
import { userProject } from '../../../helpers/runners.js';
import { ROOT } from '../../../helpers/system.js';
import { openStep, textOnScreen, traceOf } from '../../../helpers/trace.js';

const MARKUP = '</script><img src="picture.png" onerror="document.title=1"><!--';
const ASK = join(ROOT, 'test/fixtures/programs/ask.js');
const SOON = { timeoutMs: 1 };

const bash = (script) => ['bash', '-c', script, 'bash', MARKUP];

function failedGreeting(t) {
  return traceOf(t, bash('echo "$1"; read -p "Name: " name; echo "Hello $name"; read'), async (terminal) => {
    await terminal.waitForText('Name:');
    await terminal.type('Ada\r');
    await terminal.waitForText('Hello Ada');
    await t.throwsAsync(terminal.waitForText('Goodbye', SOON));
  });
}

inBrowser('a trace opens at the failed step, and is stepped through and played by keys', async (t) => {
  const page = await openPage(t, await failedGreeting(t));
  t.regex(await page.textContent('#label'), /Goodbye/);
  t.regex(await page.textContent('#failure'), /Goodbye/);
  t.regex(await page.textContent('#place'), /trace\.test\.ts:\d+/);
  t.regex(await page.textContent('#screen'), /Hello Ada/);

  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('b');
  t.regex(await page.textContent('#label'), /type/);
  t.regex(await page.textContent('#screen'), /Name:/);
  t.notRegex(await page.textContent('#screen'), /Ada/);

  await page.keyboard.press('Space');
  await page.locator('#screen', { hasText: 'Hello Ada' }).waitFor();
});

inBrowser('a trace shows markup as text, and asks for nothing but itself', async (t) => {
  const requests = [];
  const prepare = (page) => page.on('request', (request) => requests.push(request.url()));
  const page = await openPage(t, await failedGreeting(t), { prepare });
  t.true((await page.textContent('#screen')).includes(MARKUP));
  t.is(await page.locator('img').count(), 0);
  t.deepEqual(requests, [page.url()]);
});

inBrowser('a trace of a flood is bounded, and says what it dropped', async (t) => {
  const flood = String.raw`for i in {1..4000}; do printf '\e[?2026hframe %s\n\e[?2026l' $i; done; echo over; read`;
  const trace = await traceOf(t, bash(flood), (terminal) => terminal.waitForText('over'));
  t.regex(await (await openPage(t, trace)).textContent('#dropped'), /oldest [\d,]+ frames/);
  t.true(statSync(trace).size < 8_000_000);
});

inBrowser(
  "an input's After is what vim has made of it",
  async (t) => {
    const vim = ['vim', '--clean', '-n', '-c', 'call setline(1, map(range(1, 99), "\'line \' . v:val"))'];
    const afters = {};
    const trace = await traceOf(
      t,
      vim,
      async (terminal) => {
        const settle = async (step, text) => {
          await terminal.waitForText(text);
          afters[step] = (await terminal.waitForIdle()).text().trimEnd();
        };
        await terminal.waitForText('line 9');
        await terminal.press('Ctrl+F');
        await settle('Ctrl+F', 'line 16');
        await terminal.type('ohello there');
        await settle('hello there', 'hello there');
        await terminal.resize(50, 20);
        await settle('resize', 'line 21');
      },
      { cols: 40, rows: 10, isolate: true },
    );
    const page = await openPage(t, trace);
    for (const [step, text] of Object.entries(afters)) {
      await openStep(page, step);
      t.is(await textOnScreen(page), text);
      await page.click('#before');
      t.not(await textOnScreen(page), text);
    }
  },
  'vim',
);

inBrowser('a copy of the screen is screen.text()', async (t) => {
  const rows = String.raw`\n\e[31mred\e[32mgreen\e[m 日本語x 👩‍💻é\n\n\n  \e[44m in  \e[m\e[1mbold\e[44m  \e[m\n┌─┐\e[20Cfar\e[1;30H\e]2;drawn\a`;
  let text = '';
  const trace = await traceOf(t, bash(`printf '${rows}'; read`), async (terminal) => {
    await terminal.waitFor(({ title }) => title === 'drawn');
    text = terminal.screen.text();
  });
  const page = await openPage(t, trace, { permissions: ['clipboard-read', 'clipboard-write'] });
  const copy = async () => {
    await page.keyboard.press('ControlOrMeta+c');
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const box = await page.locator('#screen').boundingBox();
  await page.mouse.move(box.x + 1, box.y + 1);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width - 2, box.y + box.height - 2, { steps: 4 });
  await page.mouse.up();
  t.is((await copy()).trimEnd(), text.trimEnd());
  await page.keyboard.press('ControlOrMeta+a');
  t.is(await copy(), text);
  t.deepEqual(await page.evaluate(async () => (await navigator.clipboard.read())[0].types), ['text/plain']);
});

for (const [where, prompt] of Object.entries({
  'in German': 'Passwort: ',
  'for a token': 'GITHUB_TOKEN: ',
  'on the row above': 'Enter your password\r\n> ',
  'that wraps': `${'.'.repeat(75)} password: `,
})) {
  inBrowser(`a password is masked in all steps, at a prompt ${where}`, async (t) => {
    const trace = await traceOf(t, [process.execPath, ASK, prompt, 'stars'], async (terminal) => {
      await terminal.waitForText(/\S/);
      await terminal.type('hunter2\r');
      await terminal.waitForText('taken');
      await terminal.waitForNoText('hunter2');
    });
    t.notRegex(readFileSync(trace, 'utf8'), /hunter/);
    const page = await openPage(t, trace);
    await openStep(page, 'type(');
    t.is(await page.textContent('#label'), 'type(••••••)');
    await openStep(page, 'waitForNoText');
    t.is(await page.textContent('#label'), 'waitForNoText("••••••")');
    t.is(await page.textContent('#code'), "await terminal.waitForNoText('••••••');");
  });
}

async function pageOfFailed(t, body) {
  const project = userProject(
    t,
    `import { describe } from 'vitest';
    import { expect, test } from 'ptyrx/vitest';
    describe('login', () => test('greets', async ({ launch }) => {
      const terminal = await launch('bash', ['-c', 'read -sp "Key: " key; echo "got $key"; read']);
      await terminal.waitForText('Key:');
      ${body}
    }, 60_000));`,
  );
  const { output } = await project.run('vitest');
  return openPage(t, output.match(/^Trace: (.*)$/m)[1]);
}

inBrowser("a trace opens on the test's own error, and not on one that it has caught", async (t) => {
  const page = await pageOfFailed(
    t,
    `await terminal.waitForText('never', { timeoutMs: 1 }).catch(() => {});
    expect('x'.repeat(80) + 'came').toBe('x'.repeat(80) + 'wanted');`,
  );
  t.is(await page.textContent('#title'), 'login > greets');
  t.is(await page.textContent('#label'), 'The test failed');
  t.is(await page.textContent('#place'), 'app.test.js:7');
  t.regex(await page.textContent('#code'), /^expect\('x'/);
  t.regex(await page.textContent('#failure'), /x{80}wanted.*x{80}came/s);
  await openStep(page, 'never');
  t.regex(await page.textContent('#timing'), /the test went on/);
});

inBrowser('a failed assertion that names a password opens, masked', async (t) => {
  const page = await pageOfFailed(
    t,
    `await terminal.type('hunter2\\r');
    await terminal.waitForText('got');
    await expect(terminal).not.toContainText('hunter2', { timeoutMs: 1 });`,
  );
  t.is(await page.textContent('#label'), 'expect(terminal).not.toContainText("••••••")');
  t.is(await textOnScreen(page), 'Key: got •••••••');
  t.notRegex(await page.content(), /hunter/);
});

inBrowser('closing is no part of a trace, but an exit before it is', async (t) => {
  const lasting = bash('trap "echo dying; trap - HUP; kill -HUP $$" HUP; echo ready; read');
  const closed = await openPage(t, await traceOf(t, lasting, (terminal) => terminal.waitForText('ready')));
  t.regex(await closed.textContent('#summary'), /^1 step · [\d.]+ s$/);
  await closed.keyboard.press('End');
  t.is(await textOnScreen(closed), 'ready');

  const exited = await openPage(t, await traceOf(t, bash('exit 3'), (terminal) => terminal.exited));
  t.regex(await exited.textContent('#summary'), /exited with code 3/);
});
