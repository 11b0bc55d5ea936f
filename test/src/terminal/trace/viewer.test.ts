import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Secrets } from '../../../../src/screen/secrets/secrets.js';
import { Trace } from '../../../../src/terminal/trace/trace.js';
import { inBrowser, openPage } from '../../../helpers/browser.js';
import { render } from '../../../helpers/streams.js';
import { scratchFolder } from '../../../helpers/system.js';
import { openStep, textOnScreen } from '../../../helpers/trace.js';

const LONG_LABEL = `waitForText("${'a long text '.repeat(30)}")`;
const TITLE = 'suite > the name of the test';

/** A test whose times are exact. Step `n` lasts from second `n - 1` to `n`, and each tenth of a second has a frame. */
function pageOf(t, { steps = 3, failed = steps, tenths = 10, cols = 20, rows = 3, ...options } = {}) {
  const trace = new Trace('program');
  const moment = (tenth) => {
    const text = `frame ${tenth}\x1b[${rows};${cols - 3}H\x1b[1mend`;
    return { atMs: tenth * 100, screen: render(text, { cols, rows }) };
  };
  trace.addFrame(render('', { cols, rows }), 0);
  for (let id = 1; id <= steps; id++) {
    const first = (id - 1) * tenths;
    const label = id === 1 ? LONG_LABEL : `step(${id})`;
    const step = { id, kind: 'wait', label, startMs: first * 100, before: moment(first) };
    trace.note({ type: 'begin', step, moment: step.before });
    for (let tenth = first + 1; tenth <= first + tenths; tenth++) trace.addFrame(moment(tenth).screen, tenth * 100);
    if (id === failed) step.failure = 'Timed out.\n'.repeat(20);
    trace.note({ type: 'end', step, moment: moment(first + tenths) });
  }
  trace.end(moment(steps * tenths), undefined);
  const path = join(scratchFolder(t), 'trace.html');
  writeFileSync(path, trace.toHtml(new Secrets(), { name: TITLE, message: 'Timed out.' }));
  return openPage(t, path, options);
}

/** The page's clock then moves only when the test says so. */
async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

const frameOn = async (page) => Number((await textOnScreen(page)).match(/^frame (\d+)/)[1]);

function seek(page, ms) {
  return page.locator('#seek').evaluate((slider, value) => {
    slider.value = value;
    slider.dispatchEvent(new Event('input'));
  }, ms);
}

inBrowser('Play starts again from the failure, and goes on from a pause inside the failed step', async (t) => {
  const page = await pageOf(t, { prepare: stopClock });
  await page.click('#play');
  t.is(await frameOn(page), 1);
  await page.clock.runFor(2250);
  await page.click('#play');
  t.deepEqual([await frameOn(page), await page.textContent('#label')], [23, 'step(3)']);
  await page.clock.runFor(5000);
  await page.click('#play');
  await page.clock.runFor(200);
  t.is(await frameOn(page), 25);
});

inBrowser('Play keeps time on a machine that draws seldom', async (t) => {
  const page = await pageOf(t, { prepare: stopClock });
  await page.click('#play');
  await page.clock.fastForward(1450);
  t.is(await frameOn(page), 15);
  await page.clock.fastForward(5000);
  t.deepEqual([await frameOn(page), await page.textContent('#play')], [30, 'Play']);
});

inBrowser('a moment whose steps were dropped says so', async (t) => {
  const page = await pageOf(t, { steps: 1100, failed: 5, tenths: 1 });
  t.is(await page.textContent('#label'), 'step(5)');
  t.deepEqual(await page.locator('.gap').allTextContents(), ['4 steps dropped', '96 steps dropped']);
  for (const ms of [250, 5050]) {
    await seek(page, ms);
    t.regex(await page.textContent('#label'), /were dropped/);
    t.is(await page.locator('[aria-current]').count(), 0);
  }
  t.is(await frameOn(page), 50);
  await page.click('#next');
  t.is(await page.textContent('#label'), 'step(102)');
});

inBrowser("the slider's far left is the first screen", async (t) => {
  const page = await pageOf(t);
  await page.click('#seek', { position: { x: 1, y: 5 } });
  t.is(await frameOn(page), 1);
});

inBrowser('a label that is cut is whole on hover', async (t) => {
  const step = (await pageOf(t)).locator('.step').first();
  t.true(await step.locator('.call').evaluate((call) => call.scrollHeight > call.clientHeight));
  t.is(await step.getAttribute('title'), LONG_LABEL);
});

inBrowser('Space presses the button that has the focus', async (t) => {
  const page = await pageOf(t, { prepare: stopClock });
  await page.focus('#previous');
  await page.keyboard.press('Space');
  t.deepEqual([await page.textContent('#label'), await page.textContent('#play')], ['step(2)', 'Play']);
});

/** Whether a person can see and hit it, after scrolling. */
async function isInReach(locator) {
  return locator.evaluate((element) => {
    element.scrollIntoView({ block: 'center', inline: 'center' });
    const { left, top, width, height } = element.getBoundingClientRect();
    return width > 0 && element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });
}

const fontSizeOn = (page) => page.$eval('#screen', (screen) => Number.parseFloat(getComputedStyle(screen).fontSize));
const isWhole = (page) =>
  page.$eval('#glass', (glass) => glass.scrollWidth <= glass.clientWidth && glass.scrollHeight <= glass.clientHeight);

for (const [cols, rows, width, height, fits] of [
  [200, 50, 1280, 800, false],
  [80, 24, 1366, 650, true],
  [80, 24, 375, 667, false],
  [200, 50, 375, 667, false],
]) {
  inBrowser(`${cols}x${rows} is readable and within reach at ${width}x${height}`, async (t) => {
    const page = await pageOf(t, { cols, rows, viewport: { width, height } });
    t.true((await fontSizeOn(page)) >= 12);
    t.is(await isWhole(page), fits);
    t.true((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
    for (const part of ['#title', '#failure', '#screen .bold', '#before', '#larger', '#earlier', '#seek', '.step.end'])
      t.true(await isInReach(page.locator(part)), part);

    await openStep(page, 'step(2)');
    await page.click('#earlier');
    t.is(await frameOn(page), 19);
    await page.click('#fit');
    t.true(await isWhole(page));
    const fitting = await fontSizeOn(page);
    await page.click('#larger');
    t.true((await fontSizeOn(page)) > fitting);
  });
}
