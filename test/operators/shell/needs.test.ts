import test from 'ava';
import { needs } from '../../../operators/shell/needs.js';
import { edges, marble } from '../../helpers/marbles.js';
import { collect } from '../../helpers/streams.js';

const usual = { activity: 'listening', isFullscreen: false, printed: 0, writes: 0, isTyping: false };

/** What each of a series of probes concludes. */
function conclusions(probes, { ignoresListening = false } = {}) {
  const observations = probes.map((probe) => ({ ...usual, ...probe }));
  return collect(observations, needs({ ignoresListening })).map((all) => all.join('+'));
}
const times = (count, probe) => Array.from({ length: count }, (_, index) => probe(index));

test('a state counts when it is seen twice, with no input between', (t) => {
  t.deepEqual(conclusions([{}, {}]), ['', 'input']);
  t.deepEqual(conclusions([{}, { writes: 1 }, { writes: 1 }]), ['', '', 'input']);
  t.deepEqual(conclusions([{}, { activity: 'busy' }, {}]), ['', '', '']);
  t.deepEqual(conclusions([{}, {}], { ignoresListening: true }), ['', '']);
  t.deepEqual(conclusions([{ isFullscreen: true }, { isFullscreen: true }]), ['', 'fullscreen+input']);
});

test('nothing is needed while keys are on their way', (t) => {
  const typing = times(20, () => ({ isTyping: true, isFullscreen: true, activity: 'reading' }));
  t.deepEqual(new Set(conclusions(typing)), new Set(['']));
});

test('after input, a full-screen program that only listens gets 150 ms to leave', (t) => {
  const afterKeys = (activity) => conclusions(times(6, () => ({ activity, isFullscreen: true, writes: 1 })));
  t.deepEqual(afterKeys('listening'), ['', '', '', '', '', 'fullscreen+input']);
  t.is(afterKeys('reading')[1], 'fullscreen+input');
});

test('a full-screen program that never rests is reported within 300 ms', (t) => {
  const drawing = times(10, (printed) => ({ activity: 'busy', isFullscreen: true, printed }));
  t.is(conclusions(drawing).indexOf('fullscreen'), 8);
});

marble('needs: a verdict for each probe', needs({ ignoresListening: false }), {
  source: '-b-r-r-p-p|',
  values: {
    b: { ...usual, activity: 'busy' },
    r: { ...usual, activity: 'reading' },
    p: { ...usual, activity: 'password' },
  },
  expected: '-n-n-i-n-p|',
  results: { n: [], i: ['input'], p: ['password', 'input'] },
});
edges('needs', needs({ ignoresListening: false }), { input: usual });
