import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { Terminal } from 'ptyrx';
import { needing, pathOf } from '../../helpers/programs.js';
import { scratchFolder } from '../../helpers/system.js';

const MARKUP = '</script><img src="picture.png" onerror="document.title=1"><!--';

async function traceOf(t, script, steps) {
  const trace = join(scratchFolder(t), 'trace.html');
  const terminal = await Terminal.launch('bash', ['-c', script, 'bash', MARKUP], { trace, timeoutMs: 60_000 });
  try {
    await steps(terminal);
  } finally {
    await terminal.close();
  }
  const browser = await chromium.launch({ executablePath: pathOf('chromium') });
  t.teardown(() => browser.close());
  const page = await browser.newPage();
  const requests = [];
  const errors = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  const url = pathToFileURL(trace).href;
  await page.goto(url);
  return { page, url, requests, errors, bytes: statSync(trace).size };
}

function failedGreeting(t) {
  return traceOf(t, 'echo "$1"; read -p "Name: " name; echo "Hello $name"; read', async (terminal) => {
    await terminal.waitForText('Name:');
    await terminal.type('Ada\r');
    await terminal.waitForText('Hello Ada');
    await t.throwsAsync(terminal.waitForText('Goodbye', { timeoutMs: 1 }));
  });
}

needing('chromium')('a trace opens at the failed step, and is stepped through and played by keys (slow)', async (t) => {
  const { page, errors } = await failedGreeting(t);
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
  t.deepEqual(errors, []);
});

needing('chromium')('a trace shows markup as text, and asks for nothing but itself (slow)', async (t) => {
  const { page, url, requests } = await failedGreeting(t);
  t.true((await page.textContent('#screen')).includes(MARKUP));
  t.is(await page.locator('img').count(), 0);
  t.deepEqual(requests, [url]);
});

needing('chromium')('a trace of a flood is bounded, and says what it dropped (slow)', async (t) => {
  const flood = String.raw`for i in {1..4000}; do printf '\e[?2026hframe %s\n\e[?2026l' $i; done; echo over; read`;
  const { page, bytes } = await traceOf(t, flood, (terminal) => terminal.waitForText('over'));
  t.regex(await page.textContent('#dropped'), /oldest [\d,]+ frames/);
  t.true(bytes < 8_000_000);
});
