// A small full-screen program, for the test examples and the Python client to drive.
import { emitKeypressEvents } from 'node:readline';

const FRUIT = ['Apple', 'Banana', 'Cherry'];
let chosen = 0;

function draw() {
  const rows = FRUIT.map((name, index) => (index === chosen ? `\x1b[7m> ${name}\x1b[m` : `  ${name}`));
  // Mode 2026 tells the terminal where a frame starts and ends.
  process.stdout.write(`\x1b[?2026h\x1b[H\x1b[2JPick a fruit\n${rows.join('\n')}\x1b[?2026l`);
}

emitKeypressEvents(process.stdin);
process.stdin.setRawMode(true).on('keypress', (_, { name, ctrl }) => {
  if (name === 'return' || (ctrl && name === 'c')) {
    process.stdout.write(`\x1b[?1049l${ctrl ? '' : `You picked ${FRUIT[chosen]}\n`}`);
    process.exit(ctrl ? 130 : 0);
  }
  if (name === 'down') chosen = Math.min(chosen + 1, FRUIT.length - 1);
  if (name === 'up') chosen = Math.max(chosen - 1, 0);
  draw();
});
process.stdout.write('\x1b[?1049h');
draw();
