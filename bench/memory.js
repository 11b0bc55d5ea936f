import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import headless from '@xterm/headless';
import { emulate } from 'ptyrx';
import { Subject } from 'rxjs';
import { figure, heading, ratio, row } from './measure.js';
import { record, SCROLLING, SIZE } from './real/record.js';
import { chunked } from './streams.js';

const OPTIONS = { ...SIZE, scrollback: 10_000 };
const TERMINALS = 20;

export async function memory() {
  // Only a process with this flag can collect its garbage on demand.
  if (!globalThis.gc) {
    const run = fileURLToPath(new URL('run.js', import.meta.url));
    execFileSync(process.execPath, ['--expose-gc', run, 'memory'], { stdio: 'inherit' });
    return;
  }
  heading('Memory of a terminal with 10,000 lines of scrollback', 'Output', 'ptyrx', 'xterm.js', 'Ratio');
  for (const name of ['git log -p', 'ls -lR']) {
    const output = await record(SCROLLING[name]);
    const [ours, theirs] = [await megabytesOf(fillPtyrx, output), await megabytesOf(fillXterm, output)];
    row(name, `${figure(ours)} MB`, `${figure(theirs)} MB`, ratio(ours / theirs));
  }
}

async function megabytesOf(fill, output) {
  const before = await used();
  const kept = [];
  // A copy each, since a terminal may keep the chunks that it is given.
  while (kept.length < TERMINALS) kept.push(await fill(chunked(output).map((chunk) => Buffer.from(chunk))));
  const after = await used();
  for (const close of kept) close();
  return (after - before) / TERMINALS / 1e6;
}

async function used() {
  for (let round = 0; round < 3; round++) await globalThis.gc({ execution: 'async' });
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function fillPtyrx(chunks) {
  const input = new Subject();
  input.pipe(emulate(OPTIONS)).subscribe();
  for (const chunk of chunks.splice(0)) input.next(chunk);
  input.next({ type: 'frame' });
  return () => input.complete();
}

async function fillXterm(chunks) {
  const terminal = new headless.Terminal(OPTIONS);
  for (const chunk of chunks.splice(0)) terminal.write(chunk);
  await new Promise((resolve) => terminal.write('', resolve));
  return () => terminal.dispose();
}
