import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal, toAnimatedSvg, toSvg } from 'ptyrx';
import { interval, map, throwError } from 'rxjs';
import { framesOf } from '../../../helpers/animations.js';
import { inBrowser, openPage } from '../../../helpers/browser.js';
import { scratchFolder } from '../../../helpers/system.js';

const FRAMES = framesOf({ 0: 'one\r\nsame', 300: '\x1b[41mtwo\x1b[m\r\nsame', 600: 'same\r\n\r\n  one' });

function saved(t, name, content) {
  const path = join(scratchFolder(t), name);
  writeFileSync(path, content);
  return path;
}

test('a row is written once, in whichever frames and lines it stands', async (t) => {
  t.is((await toAnimatedSvg(FRAMES)).match(/>same</g).length, 1);
});

test("a program's text and title stay text", async (t) => {
  const svg = await toAnimatedSvg(framesOf({ 0: '\x1b]2;<script>\x07</style><b>' }, { cols: 40, rows: 1 }), {
    titleBar: true,
  });
  t.regex(svg, /&#60;script&#62;/);
  t.notRegex(svg, /<script|<b>/);
});

test("a terminal's frames can be given as they come", async (t) => {
  const terminal = await Terminal.launch('sh', ['-c', String.raw`printf early; read a; printf '\033[2Jlate'`]);
  await terminal.waitForText('early');
  const svg = toAnimatedSvg(terminal.frames$);
  await terminal.waitForIdle();
  await terminal.press('Enter');
  t.regex(await svg, /@keyframes.*>early<.*>late</s);
  await terminal.close();
});

test('two animations share no name', async (t) => {
  const svgs = await Promise.all([1, 2].map((speed) => toAnimatedSvg(FRAMES, { speed })));
  const [one, other] = svgs.map((svg): string[] => svg.match(/(?<=id="|class="|@keyframes )\w+/g));
  t.false(one.some((name) => other.includes(name)));
});

test('an SVG that is too large is refused', async (t) => {
  // Each of these characters stands alone, with a copy of the link.
  const row = (at) => `\x1b]8;;https://example.com/${at}${'a'.repeat(1000)}\x07${'é'.repeat(1000)}`;
  const screens = Array.from({ length: 25 }, (_, at) => [at * 100, row(at)]);
  const frames = framesOf(Object.fromEntries(screens), { cols: 1000, rows: 2 });
  await t.throwsAsync(toAnimatedSvg(frames), { instanceOf: RangeError, message: /20 MB/ });
});

test('progress rises to 1', async (t) => {
  const shares = [];
  await toAnimatedSvg(FRAMES, { onProgress: (done) => shares.push(done) });
  t.deepEqual(shares, [1 / 3, 2 / 3, 1]);
});

test('bad options and bad frames are named', async (t) => {
  for (const options of [{ speed: 0 }, { speed: '2' }, { maxPauseMs: Number.NaN }, { maxPause: 1 }, { theme: 'blue' }])
    await t.throwsAsync(toAnimatedSvg(FRAMES, options), { message: RegExp(Object.keys(options)[0]) });
  await t.throwsAsync(toAnimatedSvg([]), { instanceOf: RangeError, message: /needs a frame/ });
  await t.throwsAsync(toAnimatedSvg('demo.cast'), { instanceOf: TypeError, message: /framesOfRecording/ });
  await t.throwsAsync(toAnimatedSvg(throwError(() => new Error('broken'))), { message: 'broken' });
});

test('a stream that never ends is refused at the limit', async (t) => {
  const minutes$ = interval(0).pipe(map((minute) => framesOf({ [minute * 60_000]: minute })[0]));
  await t.throwsAsync(toAnimatedSvg(minutes$), { instanceOf: RangeError, message: /10 minutes.*--max-pause/ });
});

test('too much redrawing is refused', async (t) => {
  function* flood() {
    for (let at = 0; ; at++) yield* framesOf({ [at * 100]: `${at}\r\n`.repeat(99) }, { cols: 1000, rows: 100 });
  }
  await t.throwsAsync(toAnimatedSvg(flood()), { instanceOf: RangeError, message: /6 million cells/ });
});

const VIEW = { viewport: { width: 140, height: 77 } };
const stillsOf = (t) =>
  Promise.all(
    FRAMES.map(async ({ screen }) => (await openPage(t, saved(t, 'still.svg', toSvg(screen)), VIEW)).screenshot()),
  );

inBrowser('an animated SVG shows the still picture of each frame at its time, and then starts again', async (t) => {
  const stills = await stillsOf(t);
  const page = await openPage(t, saved(t, 'film.svg', await toAnimatedSvg(FRAMES)), VIEW);
  const shown = [];
  for (const ms of [0, 295, 305, 595, 605, 2595, 2605]) {
    await page.evaluate((time) => {
      for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = time;
      }
    }, ms);
    const picture = await page.screenshot();
    shown.push(stills.findIndex((still) => still.equals(picture)));
  }
  t.deepEqual(shown, [0, 0, 1, 1, 2, 2, 0]);
});

inBrowser('an animated SVG plays in an <img>', async (t) => {
  const svg = Buffer.from(await toAnimatedSvg(FRAMES, { speed: 0.5 })).toString('base64');
  const html = `<body style="margin:0"><img style="display:block" src="data:image/svg+xml;base64,${svg}">`;
  const [stills, page] = [await stillsOf(t), await openPage(t, saved(t, 'page.html', html), VIEW)];
  const seen = new Set();
  while (seen.size < stills.length) {
    const picture = await page.screenshot();
    seen.add(stills.findIndex((still) => still.equals(picture)));
  }
  t.deepEqual(seen, new Set([0, 1, 2]));
});

inBrowser('a browser puts text that follows spaces in its columns', async (t) => {
  const [{ screen }] = framesOf({ 0: '\x1b[1ma\x1b[m  b   c' });
  const page = await openPage(t, saved(t, 'still.svg', toSvg(screen)));
  const lastX = (text) => text.getStartPositionOfChar(text.getNumberOfChars() - 1).x;
  t.is(Math.round(await page.locator('text').last().evaluate(lastX)), 70);
});
