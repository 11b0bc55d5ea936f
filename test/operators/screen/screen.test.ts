import test from 'ava';
import { render } from '../../helpers/streams.js';

test('two screens look alike if their cells and cursors do', (t) => {
  const others = ['ax\bb', 'ac', 'ab\b', 'ab\n'];
  t.deepEqual(
    others.map((input) => render('ab').looksLike(render(input))),
    [true, false, false, false],
  );
});
