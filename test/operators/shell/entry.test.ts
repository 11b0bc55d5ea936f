import { filter, pipe } from 'rxjs';
import { entry } from '../../../operators/shell/entry.js';
import { edges, marble } from '../../helpers/marbles.js';
import { observation } from '../../helpers/observations.js';

const property = (key, value) => ({ type: 'mark', mark: { kind: 'property', key, value } });
const glance = (fields) => ({
  type: 'glance',
  glance: { ...observation({ interest: 'reading', ...fields }), row: '' },
});
const values = {
  e: { type: 'enter' },
  a: { type: 'abandon' },
  g: glance(),
  w: glance({ hidesInput: true }),
  x: { type: 'output', bytes: Buffer.from('x') },
  f: { type: 'output', bytes: Buffer.alloc(70_000, 'x') },
  o: property('Step', 'outer'),
  i: property('Step', 'inner'),
  u: property('Step', 'unfit'),
  l: property('Left', '3'),
};
const results = {
  p: 'probe',
  s: 'entry',
  E: 'entered',
  x: 'outer output',
  X: 'inner output',
  L: 'left',
  G: 'gone 3',
  g: 'gone undefined',
  W: 'password',
  B: 'busy',
  N: 'unanswered',
  U: 'unfit',
  D: 'ended',
  k: 'look',
  c: 'catch-up',
};
function show({ type, lines, why, isInner, exitCode }) {
  if (type === 'output') return isInner ? 'inner output' : 'outer output';
  return type === 'gone' ? `gone ${exitCode}` : (lines ?? why ?? type);
}
const steps = pipe(
  entry({ patienceMs: 5000 }),
  filter(({ type }) => type !== 'look' && type !== 'catch-up'),
);
const check = (title, source, expected, operator = steps) =>
  marble(`entry: ${title}`, operator, { source, values, expected, results, show });

check('in and out, and the echo of our lines is dropped', 'xeggxoxixlx|', 'x--p-s-EXLx(G|)');
check('a command that goes on is not waited for', 'eggoil 2s |', '--psEL 999ms G 1000ms |');
check('the command ends first', 'eggoi-|', '--psE-(Lg|)');
check('a shell that is abandoned has gone at once', 'aeggoia---x|', '---psE(Lg)x|');
check('it can be entered again', 'eggoileggoi', '--psELG-psE');
check('nothing is sent at a password prompt, and it can be tried again', 'eww-egg|', '--W---p(D|)');
check('nothing is sent to a command that never waits', 'e 6s gg|', '5001ms B 1001ms |');
check(
  'without an answer the output is shown, and a late one changes nothing',
  'eggx 6s o|',
  '--p 1999ms x 2998ms N 1003ms |',
);
check('a flood is not held', 'eggxf---x', '--p-(xx)x 4992ms N');
check('a shell without bash', 'eggxu---|', '--p-(xU)|');
check('a shell that answers and gets no further', 'eggox 6s |', '--ps 4997ms (xN) 1000ms |');
check('marks out of turn count for nothing', 'oileggilo|', '-----p--s(D|)');
check(
  'it looks until it has sent the probe',
  'e 65ms gg 100ms |',
  '30ms k 29ms k 6ms p 100ms (D|)',
  entry({ patienceMs: 5000 }),
);
check('it catches up before it gives up', 'e 30ms |', '20ms cB 9ms |', entry({ patienceMs: 20 }));
edges('entry', entry({ patienceMs: 5000 }), { input: values.x });
