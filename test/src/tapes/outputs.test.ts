import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Resvg } from '@resvg/resvg-js';
import test from 'ava';
import { findProgram } from '../../../drivers/process/find-program.js';
import { gridOf } from '../../../src/tapes/look.js';
import { checkOutputs, writeOutput, writeScreenshot } from '../../../src/tapes/outputs.js';
import { parseTape } from '../../../src/tapes/parse.js';
import { themeOf } from '../../../src/tapes/themes.js';
import { decoded, framesOf } from '../../helpers/animations.js';

const folder = mkdtempSync(join(tmpdir(), 'ptyrx-outputs-'));
test.after.always(() => rmSync(folder, { recursive: true }));

const SMALL = 'Set Width 201 Set Height 151 Set Padding 10 Set FontSize 10';
const settingsOf = (text) => parseTape(text, 'a.tape').settings;
const colorAt = ({ pixels }, x, y) => `#${pixels.toString('hex', 4 * (y * 201 + x), 4 * (y * 201 + x) + 3)}`;

async function write(name, text, outputs, endMs) {
  const settings = settingsOf(`${SMALL} ${text}`);
  await writeOutput(join(folder, name), { frames: framesOf(outputs, gridOf(settings)), endMs }, settings);
  return join(folder, name);
}

async function gifOf(name, text, outputs, endMs = 100) {
  return decoded(readFileSync(await write(name, text, outputs, endMs)));
}

test('the grid is that of VHS, unless the tape sets one', (t) => {
  t.deepEqual(gridOf(settingsOf('')), { cols: 75, rows: 16 });
  t.deepEqual(gridOf(settingsOf('Set Width 1000 Set FontSize 14 Set Padding 20')), { cols: 103, rows: 30 });
  t.deepEqual(gridOf(settingsOf('Set Columns 7 Set LineHeight 2')), { cols: 7, rows: 8 });
});

test('a theme is a name as VHS spells it, or JSON', (t) => {
  t.like(themeOf({ theme: 'Catppuccin Mocha' }), { background: '#1e1e2e', foreground: '#cdd6f4' });
  const { background, indexed } = themeOf({ theme: { name: 'Mine', background: '#ABC', brightRed: '#112233' } });
  t.deepEqual([background, indexed[9]], ['#aabbcc', '#112233']);
});

test('a picture that could not be made is refused at its line', (t) => {
  for (const [text, message] of [
    ['Set Theme "Dracola"', /Did you mean "Dracula"/],
    ['Set Theme {"red": "rot"}', /red must be a colour/],
    ['Set Height 100', /at least 149/],
    ['Set MarginFill "package.json"', /PNG, JPEG or GIF/],
    ['Output a.gfi', /ends in \.gif/],
    ['Output a.gif Set Width 5000', /4096 pixels/],
    ['Output a.svg Sleep 11m', /10 minutes/],
  ])
    t.regex(t.throws(() => checkOutputs(parseTape(`\n${text}`, 'a.tape')), { message }).message, /^a\.tape:2:/);
  t.notThrows(() => checkOutputs(parseTape('Output a.svg Output a.txt Hide Sleep 11m', 'a.tape')));
});

test('GIF, SVG and PNG have the same size, margin, corners, bar and padding', async (t) => {
  const text = 'Set Margin 10 Set MarginFill "#6b50ff" Set BorderRadius 12 Set WindowBar ColorfulRight';
  const outputs = { 0: '\x1b[48;2;0;255;0m \x1b[m<&' };
  const [gif] = await gifOf('new/a.gif', text, outputs);
  const svg = new Resvg(readFileSync(await write('a.svg', text, outputs, 100)), {
    font: { loadSystemFonts: false },
  }).render();
  await writeScreenshot(join(folder, 'shots/a.png'), framesOf(outputs)[0].screen, settingsOf(`${SMALL} ${text}`));
  const png = readFileSync(join(folder, 'shots/a.png'));
  t.deepEqual([gif.area.width, svg.width, png.readUInt32BE(16)], [201, 201, 201]);
  t.deepEqual([gif.area.height, svg.height, png.readUInt32BE(20)], [151, 151, 151]);
  for (const picture of [gif, svg]) {
    t.deepEqual(
      [colorAt(picture, 9, 70), colorAt(picture, 11, 11), colorAt(picture, 10, 70)],
      ['#6b50ff', '#6b50ff', '#16181d'],
    );
    t.deepEqual([colorAt(picture, 176, 25), colorAt(picture, 25, 25)], ['#ec6a5e', '#16181d']);
    t.deepEqual([colorAt(picture, 20, 50), colorAt(picture, 19, 49)], ['#00ff00', '#16181d']);
  }
});

test('an image fills the margin, and a grid that is too large shrinks', async (t) => {
  const image = join(folder, 'fill.png');
  const red = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><path d="M0 0h4v4H0z" fill="red"/></svg>';
  writeFileSync(image, new Resvg(red, { font: { loadSystemFonts: false } }).render().asPng());
  const text = `Set Margin 10 Set MarginFill "${image}" Set Columns 80`;
  const [gif] = await gifOf('fill.gif', text, { 0: '\x1b[80G\x1b[48;2;0;255;0m ' });
  t.deepEqual([colorAt(gif, 5, 70), colorAt(gif, 179, 21), colorAt(gif, 181, 21)], ['#ff0000', '#00ff00', '#16181d']);
});

test('speed, frame rate, loop offset and blinking decide the delays', async (t) => {
  const delays = async (text, outputs = { 0: 'a', 400: 'b', 440: 'c' }, endMs = 1000) =>
    (await gifOf('times.gif', text, outputs, endMs)).map(({ delayMs }) => delayMs);
  t.deepEqual(await delays(''), [400, 40, 560]);
  t.deepEqual(await delays('Set PlaybackSpeed 2'), [200, 20, 280]);
  t.deepEqual(await delays('Set Framerate 4'), [500, 500]);
  t.deepEqual(await delays('Set LoopOffset 50%'), [500, 400, 40, 60]);
  t.deepEqual(await delays('', { 0: 'a', 1000: 'b' }), [980, 20]);
  const typing = { 0: '\x1b[?25h', 800: '\x1b[?25ha' };
  t.deepEqual(await delays('', typing, 1500), [600, 200, 600, 100]);
  t.deepEqual(await delays('Set CursorBlink false', typing, 1500), [800, 700]);
});

test("a folder gets a file for each frame, in place of an earlier film's", async (t) => {
  await write('frames/', 'Set Framerate 10', { 0: 'a' }, 500);
  writeFileSync(join(folder, 'frames/notes.txt'), '');
  const path = await write('frames/', 'Set Framerate 10', { 0: 'a', 100: 'b' }, 200);
  t.deepEqual(readdirSync(path), ['frame-00001.png', 'frame-00002.png', 'notes.txt']);
  t.notDeepEqual(readFileSync(`${path}frame-00001.png`), readFileSync(`${path}frame-00002.png`));
});

test("a font's name stays text in SVG", async (t) => {
  const path = await write('font.svg', 'Set FontFamily `Fira Code, "x"><script>\'`', { 0: 'a' }, 100);
  t.regex(readFileSync(path, 'utf8'), /font-family="'Fira Code', 'x&#62;&#60;script&#62;', 'DejaVu/);
});

(findProgram('ffmpeg') ? test : test.skip)('videos have the size, rate and length of the tape (slow)', async (t) => {
  for (const name of ['-y $(a):b.mp4', 'a.webm']) {
    const path = await write(name, 'Set Framerate 10', { 0: 'a', 200: 'b' }, 1000);
    const query = '-v error -of csv=p=0 -count_frames -show_entries stream=width,height,r_frame_rate,nb_read_frames';
    t.is(String(execFileSync('ffprobe', [...query.split(' '), path])), '201,151,10/1,10\n');
  }
});
