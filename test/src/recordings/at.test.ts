import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { screen } from 'ptyrx';
import { lastValueFrom, of } from 'rxjs';
import { parseAsciicast } from '../../../src/recordings/asciicast.js';
import { PTYRX } from '../../helpers/built.js';
import { execute, scratchFolder } from '../../helpers/system.js';

const CASTS = {
  1: '{"version":1,"width":30,"height":2,"stdout":[[0.1,"a"],[0.2,"b"],[0.2,"c"]]}',
  2: '{"version":2,"width":30,"height":2}\n[0.1,"o","a"]\n[0.2,"i","x"]\n[0.3,"o","b"]\n[0.5,"o","c"]',
  3: '{"version":3,"term":{"cols":30,"rows":2}}\n[0.1,"o","a"]\n[0.1,"i","x"]\n[0.1,"o","b"]\n[0.2,"o","c"]',
  '2 without a size': '{"version":2,"width":0,"height":0}\n[0.1,"o","a"]\n[0.3,"o","b"]\n[0.5,"o","c"]',
};

for (const [version, cast] of Object.entries(CASTS)) {
  test(`version ${version} is read up to a time`, async (t) => {
    const textAt = async (seconds) =>
      (await lastValueFrom(of(Buffer.from(cast)).pipe(parseAsciicast(seconds), screen()))).text().trim();
    t.deepEqual(await Promise.all([0, 0.1, 0.29, 0.3, 99].map(textAt)), ['', 'a', 'a', 'ab', 'abc']);
  });
}

test('screen: --at, and the flags for pictures (slow)', async (t) => {
  const cwd = scratchFolder(t);
  const show = (line) => execute(PTYRX, ['screen', ...line.split(' ')], { cwd });
  writeFileSync(join(cwd, 'a.cast'), CASTS[3]);
  writeFileSync(join(cwd, 'a.log'), 'text');
  writeFileSync(join(cwd, 'theme.json'), '{"background":"#010203"}');
  const shown = await show('--at .3 --svg a.svg --png a.png --theme theme.json --title \u0378 --font-size 33.2 a.cast');
  t.like(shown, { code: 0, stdout: 'ab\n' });
  t.regex(shown.stderr, /^ptyrx: .*no glyph for \u0378/);
  t.regex(readFileSync(join(cwd, 'a.svg'), 'utf8'), /width="640".*#010203.*>\u0378</s);
  t.regex((await show('--at 1 a.log')).stderr, /raw log, which has no times/);
  t.regex((await show('--at 1 -- echo hi')).stderr, /--at needs a recording/);
  t.regex((await show('--at -1 a.cast')).stderr, /0 or more/);
  t.regex((await show('--theme blue a.cast')).stderr, /dark, light or a JSON file/);
});
