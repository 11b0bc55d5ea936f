import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { framesOfRecording, Terminal, toAnimatedSvg } from 'ptyrx';
import { readScriptLog } from '../../../src/recordings/script-timing.js';
import { scratchFolder } from '../../helpers/system.js';

function saved(t, content) {
  const path = join(scratchFolder(t), 'file');
  writeFileSync(path, content);
  return path;
}

test("a header's theme and idle limit are used, unless an option says otherwise", async (t) => {
  const theme = { fg: '#111111', bg: '#fdf6e3', palette: Array(8).fill('#aa0000').join(':') };
  const header = { version: 3, term: { cols: 20, rows: 2, theme }, idle_time_limit: 1 };
  const lines = [header, [0, 'o', 'a'], [30, 'o', '\x1bkname\x1b\\b']];
  const path = saved(t, lines.map((line) => JSON.stringify(line)).join('\n'));
  const svg = (options = {}) => toAnimatedSvg(framesOfRecording(path), options);
  t.regex(await svg(), /#fdf6e3/);
  t.notRegex(await svg(), /nameb|ameb/);
  t.notRegex(await svg({ theme: 'dark' }), /#fdf6e3/);
  t.is(await svg(), await svg({ maxPauseMs: 1000 }));
  t.not(await svg(), await svg({ maxPauseMs: 5000 }));
});

test("script's timing leaves out the input of a shared log", async (t) => {
  const timing = saved(t, 'H 0.0 OUTPUT_LOG a\nH 0.0 INPUT_LOG a\nI 0.5 2\nO 0.25 3\n');
  const read = [];
  for await (const { seconds, input } of readScriptLog(saved(t, 'Script started\ninout'), timing))
    read.push([seconds, String(input)]);
  t.deepEqual(read, [[0.75, 'out']]);
});

test('a recording is replaced once the program has started, and never holds a known secret', async (t) => {
  const record = saved(t, 'old');
  await t.throwsAsync(Terminal.launch('no-such-program', [], { record }));
  t.is(readFileSync(record, 'utf8'), 'old');
  const terminal = await Terminal.launch('sh', ['-c', 'echo x9-Secret-77 end; cat'], {
    record,
    secrets: ['x9-Secret-77'],
  });
  t.teardown(() => terminal.close());
  await terminal.waitForText('end');
  t.regex(readFileSync(record, 'utf8'), /^\{.*"theme".*•{12} end/s);
});
