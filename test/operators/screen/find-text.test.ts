import test from 'ava';
import { render } from '../../helpers/streams.js';

test('find gives positions and styles, across wraps and wide characters', (t) => {
  const frame = render('界 \x1b[1mSave as\x1b[m\r\nName: \r\nsave', { cols: 7, rows: 4 });
  t.like(frame.find('Save as'), { x: 3, y: 0, end: { x: 2, y: 1 }, style: { bold: true } });
  t.deepEqual(
    frame.findAll(/save/iy).map(({ x, y }) => [x, y]),
    [
      [3, 0],
      [0, 3],
    ],
  );
  t.deepEqual(
    ['Name: ', /^Name: $/m, /^Name:$/m, 'as\nName', 'save  '].map((target) => frame.find(target)?.y),
    [2, 2, 2, 1, 3],
  );
  t.is(frame.find('S.ve'), undefined);
  t.is(frame.textIn({ x: 2, y: 0, width: 3, height: 3 }), ' Sa\ns\nme:');
  t.throws(() => frame.cell(7, 0), { instanceOf: RangeError });
  t.throws(() => frame.find(7), { instanceOf: TypeError });
});
