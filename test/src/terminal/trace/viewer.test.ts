import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Secrets } from '../../../../src/screen/secrets/secrets.js';
import { Trace } from '../../../../src/terminal/trace/trace.js';
import { inBrowser, openPage } from '../../../helpers/browser.js';
import { render } from '../../../helpers/streams.js';
import { scratchFolder } from '../../../helpers/system.js';
import { openStep, textOnScreen } from '../../../helpers/trace.js';

const LONG_LABEL = `waitForText("${'a long text '.repeat(30)}")`;
const SOURCE = { file: 'test/a-rather-long-name-for-a-file-of-tests.integration.test.ts', line: 123 };
const TITLE = 'suite > the name of the test';

/** A test whose times are exact. Step `n` lasts from second `n - 1` to `n`, and each tenth of a second has a frame. */
function pageOf(t, { steps = 3, failed = steps, tenths = 10, cols = 20, rows = 3, values, sizeAt, ...options } = {}) {
  const trace = new Trace('program');
  const moment = (tenth) => {
    const text = `frame ${tenth}\x1b[${rows};${cols - 3}H\x1b[1mend`;
    return { atMs: tenth * 100, screen: render(text, sizeAt?.(tenth) ?? { cols, rows }) };
  };
  trace.addFrame(render('', { cols, rows }), 0);
  for (let id = 1; id <= steps; id++) {
    const first = (id - 1) * tenths;
    const label = id === 1 ? LONG_LABEL : `step(${id})`;
    const step = { id, kind: 'wait', label, source: SOURCE, startMs: first * 100, before: moment(first) };
    trace.note({ type: 'begin', step, moment: step.before });
    for (let tenth = first + 1; tenth <= first + tenths; tenth++) trace.addFrame(moment(tenth).screen, tenth * 100);
    if (id === failed) step.failure = 'Timed out.\n'.repeat(20);
    trace.note({ type: 'end', step, moment: moment(first + tenths) });
  }
  trace.end(moment(steps * tenths), undefined);
  const path = join(scratchFolder(t), 'trace.html');
  writeFileSync(path, trace.toHtml(new Secrets(), { name: TITLE, message: 'Timed out.', values }));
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

const LAPTOP = { width: 1280, height: 800 };

/** Whether the last place of a text in a box is in view, without scrolling. */
function shows(page, selector, text) {
  return page.$eval(
    selector,
    (box, wanted) => {
      const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
      const range = new Range();
      while (walker.nextNode()) {
        const at = walker.currentNode.textContent.lastIndexOf(wanted);
        if (at < 0) continue;
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + wanted.length);
      }
      const [own, outer] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
      return (
        own.width > 0 &&
        own.top >= outer.top - 1 &&
        own.bottom <= Math.min(outer.bottom + 1, innerHeight) &&
        own.right <= outer.right + 1
      );
    },
    text,
  );
}

inBrowser('a long diff opens at its first difference, under the whole screen', async (t) => {
  const same = '  the same\n'.repeat(3000);
  const values = `- Expected\n+ Received\n\n${'  equal\n\n'.repeat(9)}${same}- wanted\n+ came\n${same}`;
  const page = await pageOf(t, { cols: 80, rows: 24, values, viewport: LAPTOP });
  const seen = { wanted: await shows(page, '#failure', '- wanted'), came: await shows(page, '#failure', '+ came') };
  await page.click('#fit');
  t.deepEqual({ ...seen, screen: await isWhole(page) }, { wanted: true, came: true, screen: true });
});

inBrowser('a tall screen opens at its cursor, and takes the arrows after Tab but not after a click', async (t) => {
  const page = await pageOf(t, { cols: 80, rows: 100, viewport: LAPTOP });
  const cursor = await shows(page, '#glass', 'en');
  await page.click('#glass');
  await page.keyboard.press('ArrowUp');
  t.deepEqual({ cursor, label: await page.textContent('#label') }, { cursor: true, label: 'step(2)' });
  await page.focus('#larger');
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowDown');
  t.is(await page.textContent('#label'), 'step(2)');
});

inBrowser('a chosen step plays from its start, by Play and by Space', async (t) => {
  const page = await pageOf(t, { prepare: stopClock });
  await openStep(page, 'step(2)');
  await page.click('#play');
  const byPlay = await frameOn(page);
  await openStep(page, 'step(3)');
  await page.keyboard.press('Space');
  t.deepEqual([byPlay, await frameOn(page), await page.textContent('#play')], [10, 20, 'Pause']);
});

inBrowser('Before and After stay in place on a step that resizes', async (t) => {
  const sizeAt = (tenth) => (tenth > 20 ? { cols: 120, rows: 20 } : { cols: 40, rows: 10 });
  const page = await pageOf(t, { sizeAt, viewport: LAPTOP });
  const place = await page.locator('#before').boundingBox();
  await page.click('#before');
  t.deepEqual(await page.locator('#before').boundingBox(), place);
});

inBrowser('the step list shows line numbers, is one stop for Tab, and scrolls to the failure at F', async (t) => {
  const page = await pageOf(t, { steps: 60, tenths: 1, viewport: LAPTOP });
  const line = await shows(page, '.failed .place', ':123');
  const stops = await page.$$eval('.step', (steps) => steps.filter(({ tabIndex }) => tabIndex >= 0).length);
  await page.$eval('#steps', (list) => list.scrollTo(0, 0));
  await page.keyboard.press('f');
  const failure = await shows(page, '#steps', 'step(60)');
  t.deepEqual({ line, stops, failure }, { line: true, stops: 1, failure: true });
});
