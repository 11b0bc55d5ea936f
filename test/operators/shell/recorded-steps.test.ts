import test from 'ava';
import { recordedSteps } from '../../../operators/shell/recorded-steps.js';
import { newTexts } from '../../../operators/text/new-texts.js';
import { edges, marble } from '../../helpers/marbles.js';

const typing = (shown, text, isSecret = false) => ({ shown, deed: { text, isSecret } });
const enter = (shown) => ({ shown, deed: { line: 'Enter' } });

/** The sights are `a` to `d`, and the steps `x` to `z`. */
function records(title, source, [a, b, c, d], expected, [x, y, z]: string[]) {
  marble(`recordedSteps: ${title}`, recordedSteps(), {
    source,
    values: { a, b, c, d },
    expected,
    results: { x, y, z },
    show: ({ appeared, deed }) => `${appeared ?? 'at once'}: ${deed.text ?? deed.line}`,
  });
}

records(
  'letters join, even after a pause, and their echo is not new',
  'a 999ms b 99ms c|',
  [typing('Name?', 'A'), typing('Name? A', 'l'), enter('Name? Al')],
  '1100ms x(y|)',
  ['Name?: Al', ': Enter'],
);
records('a key that was answered is a step', 'a 99ms b|', [typing('one', 'j'), typing('two', 'q')], '100ms x(y|)', [
  'one: j',
  'two: q',
]);
records('a half-drawn answer is not expected', 'ab|', [typing('3/3', 'b'), enter('2/3')], '-x(y|)', [
  '3/3: b',
  'at once: Enter',
]);
records(
  'a hidden text stays in one piece',
  'a 999ms b|',
  [typing('Key', 'x'), typing('Key *\nweak', 'y')],
  '1001ms (x|)',
  ['Key: xy'],
);
records(
  'a number that changes by itself is not expected',
  '999ms abc|',
  [{ shown: 'left 9' }, { shown: 'left 8' }, enter('left 8')],
  '1002ms (x|)',
  ['left: Enter'],
);
records(
  'a key that moves the cursor to another row is a step',
  'a 99ms b|',
  [
    { ...typing('text', 'k'), y: 1 },
    { ...typing('text', 'x'), y: 0 },
  ],
  '100ms x(y|)',
  ['text: k', ': x'],
);
edges('recordedSteps', recordedSteps(), { input: enter(''), emitsAtOnce: false });

test('newTexts leaves out what is old, and what differs from run to run', (t) => {
  const now = 'old\n⠋ Built in 12 ms\n12:30:01 up\npid 77 ready\nid 3fa9c2e1\n│ 1/3 │ Hello, Ada\n42\nWed Dec 30 2026';
  t.deepEqual(newTexts('old', now, 'Ada', new Set()), ['Built in', 'up', 'ready', 'id', '1/3', 'Hello, Ada', '42']);
});
