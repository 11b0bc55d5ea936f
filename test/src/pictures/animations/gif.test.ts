import { Resvg } from '@resvg/resvg-js';
import test from 'ava';
import { toGif, toSvg } from 'ptyrx';
import { packagedFonts } from '../../../../src/pictures/raster/png-fonts.js';
import { decoded, framesOf } from '../../../helpers/animations.js';

const delaysOf = async (...args) => decoded(await toGif(...args)).map(({ delayMs }) => delayMs);

/** The share of the channels that differ visibly from the still picture. */
function offFromStill(pixels, screen, options) {
  const font = { loadSystemFonts: false, fontFiles: packagedFonts() };
  const still = new Resvg(toSvg(screen, options), { font }).render().pixels;
  return still.filter((value, at) => !(Math.abs(value - pixels[at]) < 48)).length / still.length;
}

for (const options of [{}, { theme: 'light', titleBar: true }]) {
  test(`each frame of a GIF looks like its still picture, with ${JSON.stringify(options)}`, async (t) => {
    const outputs = {
      0: '\x1b]2;one\x07plain \x1b[1;31mbold\r\n\x1b[4;44m under \x1b[m┌─┐',
      500: '\x1b]2;one\x07plain\r\n\r\n\x1b[7;38;2;1;200;3m moved \x1b[?25h\x1b[5 q',
      900: '\x1b]2;two\x07\x1b[?5hinverse',
      1300: '',
    };
    const frames = framesOf(outputs, { cols: 20, rows: 3 });
    const pictures = decoded(await toGif(frames, options));
    t.is(pictures.length, 4);
    for (const [at, { pixels }] of pictures.entries()) {
      const off = frames.map(({ screen }) => offFromStill(pixels, screen, options));
      t.true(off[at] < 0.002, `frame ${at}: ${off}`);
      t.is(off.filter((share) => share < 0.01).length, 1, `frame ${at}: ${off}`);
    }
  });
}

test('a GIF stores only what has changed, also far from the corner', async (t) => {
  const [first, second] = decoded(
    await toGif(framesOf({ 0: 'stays', 100: 'stays\x1b[20;31H\x1b[41m  ' }, { cols: 40, rows: 20 })),
  );
  t.deepEqual(first.area, { x: 0, y: 0, width: 420, height: 400 });
  t.deepEqual(second.area, { x: 310, y: 371, width: 20, height: 19 });
});

test('a screen that shrinks leaves nothing behind', async (t) => {
  const [large, small] = [
    framesOf({ 0: '\x1b[41m\x1b[2J' }, { cols: 8, rows: 4 }),
    framesOf({ 100: '' }, { cols: 4, rows: 2 }),
  ];
  const { pixels } = decoded(await toGif([...large, ...small]))[1];
  t.deepEqual(new Set(pixels.toString('hex').match(/.{8}/g)), new Set(['16181dff']));
});

test('speed and the limit on pauses set the delays, and the last frame is held', async (t) => {
  const frames = framesOf({ 1000: 'a', 1400: 'b', 9000: 'c' });
  t.deepEqual(await delaysOf(frames), [400, 7600, 2000]);
  t.deepEqual(await delaysOf(frames, { speed: 2, maxPauseMs: 500 }), [200, 500, 2000]);
});

test('a redraw that changes nothing does not end a pause', async (t) => {
  t.deepEqual(await delaysOf(framesOf({ 0: 'a', 900: 'a', 1800: 'a', 2700: 'b' }), { maxPauseMs: 1000 }), [1000, 2000]);
});

test('delays that are no whole hundredths do not add up to an error', async (t) => {
  const outputs = Object.fromEntries(Array.from({ length: 51 }, (_, at) => [at * 44, String(at)]));
  t.is(
    (await delaysOf(framesOf(outputs))).reduce((sum, delay) => sum + delay),
    50 * 44 + 2000,
  );
});

test('a character without a glyph is named', async (t) => {
  const warnings = [];
  await toGif(framesOf({ 0: 'a', 100: '\u0378' }), { onWarning: (message) => warnings.push(message) });
  t.regex(warnings.join(), /GIF.*\u0378 \(U\+0378\)/);
});

test('a GIF that would be too large is refused before anything is drawn', async (t) => {
  const options = { onProgress: () => t.fail() };
  await t.throwsAsync(toGif(framesOf({ 0: '' }, { cols: 500, rows: 2 }), options), {
    instanceOf: RangeError,
    message: /4096 pixels.*5020x58.*smaller font/,
  });
  const outputs = Object.fromEntries(Array.from({ length: 400 }, (_, at) => [at * 100, String(at)]));
  await t.throwsAsync(toGif(framesOf(outputs, { cols: 48, rows: 24 }), { ...options, scale: 8 }), {
    instanceOf: RangeError,
    message: /can have 196 frames, but this one has 400.*--speed/,
  });
});

test('a change of the title alone is a frame, with a new bar', async (t) => {
  const frames = framesOf({ 0: '\x1b]2;one\x07', 500: '\x1b]2;two\x07' }, { cols: 30, rows: 1 });
  // Screens of one terminal share their palette.
  for (const { screen } of frames) t.is(screen.palette, frames[0].screen.palette);
  const pictures = decoded(await toGif(frames, { titleBar: true }));
  t.is(pictures.length, 2);
  t.false(pictures[0].pixels.equals(pictures[1].pixels));
});
