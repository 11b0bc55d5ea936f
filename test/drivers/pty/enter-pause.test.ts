import test from 'ava';
import { EnterPause } from '../../../drivers/pty/enter-pause.js';

test('the pause counts from the last input', (t) => {
  const pause = new EnterPause();
  t.true(pause.isOver(0));
  pause.noteInput(10);
  t.deepEqual([pause.isOver(159), pause.isOver(160)], [false, true]);
});

test('the pause starts when a busy program has read the key, and later work does not prolong it', (t) => {
  const pause = new EnterPause();
  pause.noteInput(0);
  pause.noteBusy();
  t.false(pause.isOver(500));
  pause.noteBusy();
  t.deepEqual([pause.isOver(649), pause.isOver(650)], [false, true]);
});
