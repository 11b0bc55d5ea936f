import assert from 'node:assert/strict';
import test from 'ava';
import fc from 'fast-check';
import { emulate } from 'ptyrx';
import { Pen } from '../../../operators/escapes/pen.js';
import { Line } from '../../../operators/screen/line.js';
import { ENGINES } from '../../helpers/programs.js';
import { collect, holds } from '../../helpers/streams.js';

const COLS = 12;
const count = fc.integer({ min: 1, max: COLS });
const redraw = fc.oneof(
  { weight: 6, arbitrary: count.map((column) => `\x1b[${column}G`) },
  { weight: 6, arbitrary: fc.constantFrom('a', 'bc', 'defgh', 'ijklmnopq', '日', '👍🏽', '─') },
  { weight: 3, arbitrary: fc.constantFrom('', '1', '31', '44', '2', '38;2;1;2;3').map((codes) => `\x1b[${codes}m`) },
  { weight: 2, arbitrary: fc.tuple(count, fc.constantFrom(...'XX@P')).map(([n, final]) => `\x1b[${n}${final}`) },
  { weight: 2, arbitrary: fc.constantFrom('\x1b[K', '\x1b[1K', '\r', '\x1b[?2026h', '\x1b[?2026l') },
  { weight: 1, arbitrary: fc.constant({ type: 'frame' }) },
);

for (const engine of ENGINES) {
  test(`${engine}: dropping what is painted over changes no cell, whenever someone looks`, (t) => {
    const property = fc.property(fc.array(redraw, { maxLength: 80, size: 'max' }), (steps) => {
      const inputs = ['\x1b[?7l', ...steps, { type: 'frame', partial: true }].map((step) =>
        typeof step === 'string' ? Buffer.from(step) : step,
      );
      const seen = (fastForward) =>
        collect(inputs, emulate({ cols: COLS, rows: 1, engine, fastForward })).map(({ screen }) =>
          Array.from({ length: COLS }, (_, x) => screen.cell(x, 0)),
        );
      assert.deepEqual(seen(true), seen(false));
    });
    return holds(t, property, 300);
  });
}

test('a pane that is redrawn again and again leaves the engine only its last text, and the other pane', (t) => {
  const line = new Line(20, true);
  const write = (x, text) => line.writeAscii(x, Buffer.from(text), 0, text.length, new Pen());
  write(0, 'left');
  for (const text of ['first', 'the second', 'third']) {
    write(8, text);
    line.erase(8 + text.length, 20, new Pen());
  }
  let given;
  line.draw({
    paint(strokes) {
      given = Buffer.from(strokes).toString();
      return { words: new Int32Array(0) };
    },
  });
  t.is(given, 'left\x1b[9G\x1b[mthird\x1b[7X');
});
