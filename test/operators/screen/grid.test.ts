import test from 'ava';
import { chooseEngine } from '../../../drivers/emulator/choose-engine.js';
import { Painter } from '../../../drivers/emulator/painter.js';
import { Pen } from '../../../operators/escapes/pen.js';
import { Grid } from '../../../operators/screen/grid.js';
import { Scrollback } from '../../../operators/screen/scrollback.js';
import { render } from '../../helpers/streams.js';

test('a scroll between side margins draws only the rows that have changed', (t) => {
  const painter = new Painter(chooseEngine('xterm'));
  t.teardown(() => painter.dispose());
  const grid = new Grid({ cols: 10, rows: 20 }, new Scrollback(0), painter, true);
  const scroll = () => grid.scroll({ top: 0, bottom: 20, left: 2, right: 8 }, 1, new Pen(), false);
  scroll();
  let paints = 0;
  const paint = painter.paint.bind(painter);
  painter.paint = (strokes, cols) => {
    paints++;
    return paint(strokes, cols);
  };
  scroll();
  t.is(paints, 1);
});

test('a row that has moved between side margins keeps its cells when it is drawn in', (t) => {
  const moved = 'abcdef\r\n1\x1b[2;31m👍🏽\x1b[m456\x1b[?69h\x1b[2;5s\x1b[S\x1b[?69l';
  const frame = render(`${moved}\x1b[1;5H\x1b[44m\x1b[X`, { cols: 6, rows: 2 });
  t.is(frame.text(), 'a👍🏽4 f\n1    6');
  t.like([frame.cell(1, 0), frame.cell(4, 0)], [{ dim: true, fg: 'red' }, { bg: 'blue' }]);
});
