import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { decoded } from '../../helpers/animations.js';
import { PTYRX } from '../../helpers/built.js';
import { needing } from '../../helpers/programs.js';
import { execute, scratchFolder } from '../../helpers/system.js';

const HEADER = '{"version":2,"width":20,"height":3}\n';
const CAST = `${HEADER}[0.4,"o","early"]\n[9,"o","\\r\\u001b[Klate"]\n`;

function folderWith(t, files) {
  const cwd = scratchFolder(t);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return {
    cwd,
    read: (name) => readFileSync(join(cwd, name)),
    render: (args, input = '') => execute(process.execPath, [PTYRX, 'render', ...args], { cwd, input }),
  };
}

test.serial("the file's ending picks the format, and the flags reach it", async (t) => {
  const { render, read } = folderWith(t, { 'a.cast': CAST });
  t.deepEqual(await render(['a.cast', 'a.GIF', '--speed', '2', '--max-pause', '0.5']), {
    code: 0,
    stdout: '',
    stderr: '',
  });
  t.deepEqual(
    decoded(read('a.GIF')).map(({ delayMs }) => delayMs),
    [200, 500, 2000],
  );
  await render(['-', 'a.svg', '--theme', 'light', '--title', 'Demo', '--font-size', '33.2'], CAST);
  t.regex(String(read('a.svg')), /^<svg [^>]*width="440".*11000ms.*>early<.*>late<.*#fcfcfa.*>Demo</s);
});

test.serial('a ttyrec is drawn at the size that is given', async (t) => {
  const record = Buffer.concat([Buffer.from(Uint32Array.of(1_700_000_000, 0, 5).buffer), Buffer.from('hello')]);
  const { render, read } = folderWith(t, { rec: record });
  await render(['rec', 'a.svg', '--size', '3x2']);
  t.regex(String(read('a.svg')), /width="50".*>hel<.*>lo</s);
});

for (const [what, recording, out, message] of [
  ['another ending', CAST, 'old.png', /must end in \.svg or \.gif/],
  ['a raw log', 'hello\r\n', 'old.svg', /raw log, which has no times/],
  ['a broken line', `${CAST}[10,\n[11,"o","x"]\n`, 'old.gif', /Line 4 of the recording/],
  ['an hour', `${CAST}[3600,"o","x"]\n`, 'old.svg', /10 minutes.*--max-pause/],
]) {
  test.serial(`${what} is refused, and the old file stays`, async (t) => {
    const { cwd, render, read } = folderWith(t, { recording, [out]: 'old' });
    const { code, stderr } = await render(['recording', out]);
    t.not(code, 0);
    t.regex(stderr, message);
    t.deepEqual([readdirSync(cwd).sort(), String(read(out))], [[out, 'recording'], 'old']);
  });
}

test.serial('a link is written through', async (t) => {
  const { cwd, render, read } = folderWith(t, { 'a.cast': CAST, 'real.svg': 'old' });
  symlinkSync('real.svg', join(cwd, 'link.svg'));
  await render(['a.cast', 'link.svg']);
  t.regex(String(read('real.svg')), /^<svg /);
});

test.serial('an empty input is called that', async (t) => {
  t.regex((await folderWith(t, {}).render(['-', 'a.svg'])).stderr, /but this is empty/);
});

test.serial('a file that cannot be written leaves no part behind', async (t) => {
  const { cwd, render } = folderWith(t, { 'a.cast': CAST });
  mkdirSync(join(cwd, 'folder.svg'));
  for (const out of ['folder.svg', 'missing/a.svg'])
    t.regex((await render(['a.cast', out])).stderr, /Cannot write .*writable folder/);
  t.deepEqual(readdirSync(cwd).sort(), ['a.cast', 'folder.svg']);
});

test.serial('a terminal is shown the progress, which is wiped at the end', async (t) => {
  const { cwd, read } = folderWith(t, { 'a.cast': CAST });
  const record = join(cwd, 'progress.cast');
  const terminal = await Terminal.launch(process.execPath, [PTYRX, 'render', 'a.cast', 'a.gif'], { cwd, record });
  t.like(await terminal.exited, { exitCode: 0 });
  t.is(terminal.screen.text().trim(), '');
  await terminal.close();
  t.regex(String(read('progress.cast')), /Rendering: \d\d%.*Rendering: 100%/s);
});

needing('vim')('a test of vim makes its own demo, which ends before vim is hung up on', async (t) => {
  const { cwd, render, read } = folderWith(t, {});
  const terminal = await Terminal.launch('vim', ['--clean', '-n'], { record: join(cwd, 'vim.cast'), isolate: true });
  await terminal.waitForText('Vi IMproved');
  await terminal.waitForIdle();
  await terminal.type('ihello there');
  await terminal.waitForText('hello there');
  await terminal.waitForIdle();
  await terminal.close();
  await render(['vim.cast', 'vim.svg']);
  t.regex(String(read('vim.svg')), /Vi IMproved.*>hello.*there</s);
  t.deepEqual(
    ['vim.cast', 'vim.svg'].map((name) => read(name).includes('deadly signal')),
    [true, false],
  );
});
