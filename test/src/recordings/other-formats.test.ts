import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import test from 'ava';
import fc from 'fast-check';
import { fromRecording, screen } from 'ptyrx';
import { lastValueFrom } from 'rxjs';
import { sizeInScriptHeader } from '../../../src/recordings/script-header.js';
import { looksLikeTtyrec, parseTtyrec } from '../../../src/recordings/ttyrec.js';
import { PTYRX } from '../../helpers/built.js';
import { needing } from '../../helpers/programs.js';
import { chunkLengths, collect, holds, split } from '../../helpers/streams.js';
import { execute, scratchFolder } from '../../helpers/system.js';

function ttyrec(...records) {
  return Buffer.concat(
    records.flatMap(([seconds, text]) => {
      const header = Uint32Array.of(1_700_000_000 + Math.floor(seconds), (seconds % 1) * 1e6, Buffer.byteLength(text));
      return [Buffer.from(header.buffer), Buffer.from(text)];
    }),
  );
}

function saved(t, content) {
  const path = join(scratchFolder(t), 'file');
  writeFileSync(path, content);
  return path;
}

const lastOf = (t, content) => lastValueFrom(fromRecording(saved(t, content)).pipe(screen()));
const SESSION = ttyrec([0.25, '$ '], [1.5, 'make\r\n'], [1, 'built 界']);

test('a ttyrec is read with its times, which never go back', (t) => {
  t.deepEqual(
    collect([SESSION], parseTtyrec()).map(({ seconds, input }) => `${seconds} ${input}`),
    ['0 $ ', '1.25 make\r\n', '1.25 built 界'],
  );
});

test('a ttyrec gives the same output in any chunking, and text is never taken for one', (t) => {
  const texts = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }), { minLength: 1 });
  const property = fc.property(texts, chunkLengths, (all, lengths) => {
    const file = ttyrec(...all.entries());
    const output = Buffer.concat(collect(split(file, lengths), parseTtyrec()).map(({ input }) => input));
    return String(output) === all.join('') && looksLikeTtyrec(file) && !looksLikeTtyrec(output);
  });
  holds(t, property);
});

test('a ttyrec may be gzipped or cut short, and damage is named', async (t) => {
  t.is((await lastOf(t, gzipSync(SESSION))).text().trimEnd(), '$ make\nbuilt 界');
  t.is((await lastOf(t, SESSION.subarray(0, -4))).text().trimEnd(), '$ make\nbuilt');
  await t.throwsAsync(lastOf(t, Buffer.concat([SESSION, Buffer.from('some other text')])), {
    name: 'FileError',
    message: /damaged at byte 53\b.*head -c 53/,
  });
  t.is((await lastOf(t, `${'\0'.repeat(64)}log`)).text().trimEnd(), 'log');
});

test("the size in a script log's first line is found in any language, and after any command", (t) => {
  const line = (start, command, size) =>
    `${start} 2025-01-02 03:04:05+00:00 [${command}TERM="xterm" TTY="/dev/pts/1" ${size}]\n`;
  const size = 'COLUMNS="132" LINES="40"';
  for (const header of [
    line('Script started on', '', size),
    line('Script started on', '', size).replace('\n', '  \r\n'),
    line('Skript gestartet auf', 'COMMAND="echo "COLUMNS="9" LINES="9"\nls" ', size),
  ])
    t.deepEqual(sizeInScriptHeader(header), { cols: 132, rows: 40 });
  t.is(sizeInScriptHeader(line('Script started on', '', 'COLUMNS="-1" LINES="-1"')), undefined);
  t.is(sizeInScriptHeader(`$ cat log\n${line('Script started on', '', size)}`), undefined);
  t.throws(() => sizeInScriptHeader(line('On', '', 'COLUMNS="9000" LINES="9"')), { message: /cols must.*--size/ });
});

test('screen: a log of script has its size, unless --size is given, and --at reads a ttyrec (slow)', async (t) => {
  const show = async (...args) => (await execute(PTYRX, ['screen', ...args])).stdout;
  const log = saved(t, 'Script started on 2025-01-02 03:04:05+00:00 [TERM="xterm" COLUMNS="132" LINES="40"]\nhi\r\n');
  t.like(JSON.parse(await show('--json', log)), { width: 132, height: 40 });
  t.like(JSON.parse(await show('--json', '--size', '50x5', log)), { width: 50, height: 5 });
  t.is(await show('--at', '1', saved(t, SESSION)), '$\n');
});

needing('libvterm')('screen: --emulator folds a file or a program with that engine (slow)', async (t) => {
  const cursorOf = async (...args) =>
    JSON.parse((await execute(PTYRX, ['screen', '--json', ...args])).stdout).cursor_column;
  const log = saved(t, '👩‍💻');
  t.is(await cursorOf(log), 2);
  t.is(await cursorOf('--emulator', 'libvterm', log), 4);
  t.is(await cursorOf('--emulator', 'xtermjs', '--', 'cat', log), 4);
  t.regex((await execute(PTYRX, ['screen', '--emulator', 'vt52', log])).stderr, /libvterm, xtermjs/);
});
