import test from 'ava';
import { EscapePause } from '../../../drivers/pty/escape-pause.js';

const listening = (wakesInMs) => ({ interest: 'listening', wakesInMs }) as const;

test('the pause lasts while the program waits with a short time limit', (t) => {
  const pause = new EscapePause(0);
  t.false(pause.isOver(listening(500), 1));
  t.false(pause.isOver(listening(20), 2));
  t.true(pause.isOver(listening(1000), 3));
  t.true(pause.isOver({ interest: 'reading', wakesInMs: Infinity }, 3));
});

test('the pause has a fixed length for a program that ticks, polls or cannot be seen', (t) => {
  for (const wait of [listening(80), ...['none', 'unknown'].map((interest) => ({ interest, wakesInMs: Infinity }))]) {
    const pause = new EscapePause(0);
    t.deepEqual([pause.isOver(wait as never, 599), pause.isOver(wait as never, 600)], [false, true]);
  }
});

test('the fixed time counts from when the program has got to the Escape', (t) => {
  const pause = new EscapePause(0);
  pause.noteBusy(300);
  t.false(pause.isOver(listening(80), 700));
  pause.noteBusy(800);
  t.true(pause.isOver(listening(80), 900));
});
