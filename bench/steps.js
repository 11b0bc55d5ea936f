import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { Shell } from 'ptyrx';
import { figure, heading, median, ratio, row, timed } from './measure.js';

const ROUNDS = 21;
const STEP_TARGET_MS = 15;

export async function steps() {
  heading('Short steps', 'Work', 'Median', 'Target');
  const ms = await replStep();
  row(
    "A line to Python's REPL, and its `wait()`",
    `${figure(ms)} ms${ms > STEP_TARGET_MS ? ' (missed)' : ''}`,
    '15 ms',
  );
  const imports = Array.from({ length: ROUNDS }, () => [importTime('ptyrx'), importTime('rxjs')]);
  const [ours, theirs] = [0, 1].map((column) => median(imports.map((times) => times[column])));
  row("`import 'ptyrx'`, to `import 'rxjs'`", `${figure(ours)} ms, ${ratio(ours / theirs, 1.25, true)}`, '1.25x');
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
