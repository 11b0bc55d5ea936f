// Types at Python's REPL on a busy machine. A certain `input` must never come before the answer and the next prompt.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Shell } from 'ptyrx';

const SIDE_BY_SIDE = 3;
/** Each is worth 0, and keeps the REPL from its prompt in another way. */
const DETOURS = [
  '0',
  '0 * sum(range(50000))',
  '(time.sleep(0.003) or 0)',
  '(print("a", flush=True) or time.sleep(0.001) or 0)',
  'os.system("true")',
  'len(os.popen("sleep 0.002").read())',
];

export async function certainUnderLoad({ short }) {
  const burners = Array.from({ length: availableParallelism() }, () => new Worker('for (;;);', { eval: true }));
  const end = performance.now() + (short ? 2000 : 60_000);
  try {
    const steps = (await Promise.all(Array.from({ length: SIDE_BY_SIDE }, () => typeUntil(end)))).flat();
    const wrong = steps.filter(({ certain, isAnswered }) => certain && !isAnswered);
    assert.deepEqual(wrong, [], `${wrong.length} false certain answers in ${steps.length} steps`);
    return `no false certain answer in ${steps.length} steps`;
  } finally {
    await Promise.all(burners.map((burner) => burner.terminate()));
  }
}

async function typeUntil(end) {
  const shell = await Shell.open({ shell: 'bash' });
  const steps = [];
  try {
    const python = shell.start(`HOME=/nonexistent python3 -q -i -c "import os, time"`);
    await python.wait({ pattern: '>>> ', until: [] });
    do {
      const round = steps.length;
      const line = `${round} + ${DETOURS[round % DETOURS.length]}\n`;
      if (Math.floor(round / DETOURS.length) % 2) python.write(line);
      else python.type(line);
      const { certain, text } = await python.wait();
      steps.push({ certain, text, isAnswered: text.includes(`\n${round}\n>>>`) });
    } while (performance.now() < end);
    return steps;
  } finally {
    await shell.close();
  }
}
