import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { Shell, Terminal } from 'ptyrx';
import { figure, heading, median, ratio, row, timed } from './measure.js';

const ROUNDS = 21;
const ANSWERS_IN_TWO_WRITES = `
import os, time, tty
tty.setraw(0)
os.write(1, b'ready')
for count in range(${ROUNDS}):
    os.read(0, 1)
    os.write(1, b'\\r\\x1b[K')
    time.sleep(0.0005)
    os.write(1, b'key %d.' % count)
`;

export async function steps() {
  heading('Short steps', 'Work', 'Median');
  row('A key that a program answers in two writes, and `waitForText`', `${figure(await keyStep())} ms`);
  row("A line to Python's REPL, and its `wait()`", `${figure(await replStep())} ms`);
  const imports = Array.from({ length: ROUNDS }, () => [importTime('ptyrx'), importTime('rxjs')]);
  const [ours, theirs] = [0, 1].map((column) => median(imports.map((times) => times[column])));
  row("`import 'ptyrx'`, to `import 'rxjs'`", `${figure(ours)} ms, ${ratio(ours / theirs)}`);
}

async function keyStep() {
  const terminal = await Terminal.launch('python3', ['-c', ANSWERS_IN_TWO_WRITES]);
  await terminal.waitForText('ready');
  const times = [];
  for (let round = 0; round < ROUNDS; round++)
    times.push((await timed(() => terminal.press('x').then(() => terminal.waitForText(`key ${round}.`)))).ms);
  await terminal.close();
  return median(times);
}

async function replStep() {
  const shell = await Shell.open({ shell: 'bash' });
  const python = shell.start('python3 -q');
  await python.wait();
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { ms, result } = await timed(() => python.type(`${round} * 1000\n`) && python.wait());
    assert.ok(result.reason === 'input' && result.text.includes(`\n${round * 1000}\n`));
    times.push(ms);
  }
  await shell.close();
  return median(times);
}

function importTime(name) {
  const source = `const start = performance.now(); await import('${name}'); console.log(String(performance.now() - start));`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', source], { cwd: import.meta.dirname }));
}
