import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { commands, fromPty, fromRecording, parseAsciicast, record, screen, Terminal } from 'ptyrx';
import { forkJoin, lastValueFrom, share, toArray } from 'rxjs';
import { edges, marble } from '../../helpers/marbles.js';
import { bytes, chunkLengths, collect, holds, split } from '../../helpers/streams.js';
import { scratchFolder } from '../../helpers/system.js';

const V2 =
  '{"version": 2, "width": 10, "height": 3}\n[0.1, "o", "é"]\n[0.2, "i", "k"]\n[0.3, "r", "20x4"]\n[0.4, "o", "b"]\n';
const V3 =
  '{"version": 3, "term": {"cols": 10, "rows": 3}}\n# note\n[0.1, "o", "é"]\n[0, "m", ""]\n[0.1, "r", "20x4"]\n[0.1, "o", "b"]\n[0, "x", 0]\n';
const EVENTS = ['10x3', 'é', '20x4', 'b'];
const show = (input) => (input.type ? `${input.cols}x${input.rows}` : String(input));
const parse = (input) => collect([input].flat(), parseAsciicast()).map(show);

marble('parseAsciicast: an event for each whole line', parseAsciicast(), {
  source: '-a-b-|',
  values: { a: `${V2.split('\n')[0]}\n[0, "o"`, b: ', "x"]\n[1, "o", "y"]' },
  show,
  expected: '-s-x-(y|)',
  results: { s: '10x3', x: 'x', y: 'y' },
});
marble('parseAsciicast: error', parseAsciicast(), { source: '--#', expected: '--#' });

test('versions 2 and 3 read the same, however they were saved', (t) => {
  for (const text of [V2, V3]) {
    for (const variant of [
      text,
      text.replaceAll('\n', '\r\n'),
      `\ufeff${text}`,
      `\n${text.replaceAll('\n', '\n \n')}`,
      text.trimEnd(),
      Buffer.from(`\ufeff${text}`, 'utf16le'),
    ]) {
      t.deepEqual(parse(variant), EVENTS);
    }
  }
  holds(
    t,
    fc.property(chunkLengths, (lengths) => String(parse(split(bytes(`\ufeff${V3}`), lengths))) === String(EVENTS)),
    50,
  );
});

test('a last line that is cut off keeps what came before', (t) => {
  for (let length = 1; length < 15; length++) t.deepEqual(parse(V2 + '[0.5, "o", "cd"]'.slice(0, length)), EVENTS);
  t.deepEqual(parse(`${V2}[0.5, "o\r\n\r\n`), EVENTS);
});

test('anything else that is malformed names the line', (t) => {
  for (const [text, line, message] of [
    ['', 1, /no header/],
    ['{"version": 4}', 1, /version 1, 2 or 3, but has 4/],
    ['{"version": 3}', 1, /term\.cols/],
    ['{"version": 2, "width": 0, "height": 1}', 1, /cols must be/],
    [`${V2}[0.5, "o\n[0.6, "o", "x"]\n`, 6, /not JSON/],
    [`${V2}[0.5, "o", "x",]\n`, 6, /not JSON/],
    [`${V2}\nnonsense`, 7, /not JSON/],
    [`${V2}[0.5, "o", 7]`, 6, /\[time, code, data\]/],
    [`${V2}[0.5, "r", "big"]`, 6, /COLSxROWS/],
  ]) {
    t.is(t.throws(() => parse(text), { name: 'RecordingError', message }).line, line);
  }
});

test('a recorded run, read back, gives the same screen and commands as the live one', async (t) => {
  const path = join(scratchFolder(t), 'run.cast');
  const size = { cols: 30, rows: 6 };
  const script = `printf '\\357\\273\\277'; for n in 1 2 3; do printf '\\033]633;E;c%s\\a\\033]633;C\\a\\033[3%sm' $n $n; seq -f '界€%g' 2000; printf '\\033]633;D;%s\\a' $n; done`;
  const fold = (source) => lastValueFrom(forkJoin([source.pipe(screen(size)), source.pipe(commands(), toArray())]));
  const live = await fold(fromPty('sh', ['-c', script], size).pipe(record(path, size), share()));
  const replayed = await fold(fromRecording(path));
  t.is(live[1].length, 3);
  t.deepEqual(
    [replayed[0].toCapture(), replayed[0].scrollback, replayed[1]],
    [live[0].toCapture(), live[0].scrollback, live[1]],
  );
  t.like(JSON.parse(readFileSync(path, 'utf8').split('\n')[0]), { version: 2, width: 30, height: 6 });
  await t.throwsAsync(lastValueFrom(fromRecording(`${path}.absent`)), { name: 'FileError', message: /absent/ });
});

test("a Terminal's recording has its resizes", async (t) => {
  const path = join(scratchFolder(t), 'run.cast');
  const terminal = await Terminal.launch('sh', ['-c', 'echo 0123456789; read x; stty size'], { record: path });
  await terminal.waitForText('789');
  await terminal.resize(6, 8);
  await terminal.press('Enter');
  await terminal.waitForExit();
  t.is(terminal.screen.text().trimEnd(), '012345\n6789\n\n8 6');
  t.deepEqual((await lastValueFrom(fromRecording(path).pipe(screen()))).toCapture(), terminal.screen.toCapture());
});

edges('record', record('/dev/null'), { input: bytes('a') });
