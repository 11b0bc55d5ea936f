import test from 'ava';
import { Subject } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { type Sighting, staysAbsent } from '../../../operators/time/stays-absent.js';
import { edges, marble } from '../../helpers/marbles.js';

const values = { p: 'present', u: 'unknown', d: 'doubtful', a: 'absent' };
const CASES = [
  ['an absence counts after a moment, which a repeat does not restart', 'p a 49ms a', '102ms x'],
  ['the gap in a redraw does not count', 'p a 98ms p', '-'],
  ['the moment starts only once the program has drawn', 'u 999ms a', '1101ms x'],
  ['a doubtful absence takes longer', 'd', '401ms x'],
  ['a slow redraw does not count', 'p d 300ms a 50ms p', '-'],
];
for (const [title, source, expected] of CASES)
  marble(`staysAbsent: ${title}`, staysAbsent(), { source, values, raw: true, expected, results: { x: undefined } });
edges('staysAbsent', staysAbsent(), { input: 'absent', emitsAtOnce: false });

test('staysAbsent: what is read in catching up still counts', (t) => {
  const source = new Subject<Sighting>();
  let emitted = 0;
  new TestScheduler(() => {}).run(() => {
    source.pipe(staysAbsent(() => source.next('present'))).subscribe(() => emitted++);
    source.next('absent');
  });
  t.is(emitted, 0);
});
