import { pathToFileURL } from 'node:url';
import test from 'ava';
import { chromium } from 'playwright-core';
import { needing, pathOf } from './programs.js';

/** One for all tests of a file. */
let browser: ReturnType<typeof chromium.launch> | undefined;
test.after.always(async () => (await browser)?.close());

export function inBrowser(title, body, ...programs) {
  needing('chromium', ...programs)(`${title} (slow)`, body);
}

/** The test fails if the page's script throws. `prepare` gets the page before the file is loaded. */
export async function openPage(t, path, { prepare = (_page) => {}, ...options } = {}) {
  browser ??= chromium.launch({ executablePath: pathOf('chromium'), ignoreDefaultArgs: ['--hide-scrollbars'] });
  const page = await (await browser).newPage(options);
  t.teardown(() => page.close());
  page.on('pageerror', (error) => t.fail(error.message));
  await prepare(page);
  await page.goto(pathToFileURL(path).href);
  return page;
}
