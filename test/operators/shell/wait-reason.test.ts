import test from 'ava';
import { filter, pipe, timer } from 'rxjs';
import { PatternSearch } from '../../../operators/shell/pattern-search.js';
import { waitReason } from '../../../operators/shell/wait-reason.js';
import { edges, marble } from '../../helpers/marbles.js';
import { observation } from '../../helpers/observations.js';

const text = (final, open = '') => ({ type: 'text', final, open: () => open });
const seen = (interest, isFullscreen = false) => ({
  type: 'observation',
  observation: observation({ interest, isFullscreen }),
});
const values = {
  a: text('rea'),
  b: text('', 'dy'),
  e: { type: 'ended' },
  r: seen('reading'),
  l: seen('listening'),
  f: seen('reading', true),
};
const results = { c: 'catch-up', o: 'probe', C: 'completed', P: 'pattern', I: 'input', F: 'fullscreen', T: 'timeout' };
const show = ({ type, reason }) => reason ?? type;
const reasons = (options) =>
  pipe(
    waitReason(options),
    filter(({ type }) => type === 'reason'),
  );
const wait = (title, operator, source, expected) =>
  marble(`waitReason: ${title}`, operator, { source, values, show, expected, results });

wait('it probes, and catches up before it times out', waitReason({ timeoutMs: 70 }), '', '30ms o 29ms o 9ms c(T|)');
const afterInput = waitReason({ timeoutMs: 25 }, { followsInput: true });
wait('after input, it probes early', afterInput, '', '--o-o-o-o-o-o-o-o---o----c(T|)');
const eager = waitReason({}, { followsInput: true, nextTurn$: timer(0) });
wait('after input, output brings a probe on the next turn', eager, '-a-|', '-oo(C|)');
wait('a certain need after input waits for no timer', eager, '(rr)', '(occI|)');
wait('a pattern may span final and open text', waitReason({ pattern: 'ready' }), '-a-b', '---c(P|)');
wait('an end that was waiting to be read is no timeout', reasons({ timeoutMs: 5 }), '-----|', '-----(C|)');
wait('an end right behind a match is the reason', reasons({ pattern: 'ready' }), 'ab 0ms e---|', '------(C|)');
wait('a shell that is slow to tidy up does not hold a wait', reasons({ timeoutMs: 5 }), 'e', '------(T|)');
wait('a need ends it', reasons({}), 'r-r', '---(I|)');
wait('a pattern comes before a need', reasons({ pattern: 'ready' }), 'ar(rb)', '---(P|)');
wait('listening does not end a wait for a pattern', reasons({ pattern: 'x', timeoutMs: 9 }), 'lll', '10ms (T|)');
wait('until picks among the needs', reasons({ until: ['input'] }), 'ff', '--(I|)');
wait('the first need wins', reasons({}), 'ff', '--(F|)');
edges('waitReason', waitReason({}), { input: values.a, emitsAtOnce: false, atEnd: 'completed', show });

test('^ and \\b do not match where the search window was cut', (t) => {
  for (const pattern of [/^ready$/m, /^ready/, /\beady/u]) {
    const search = new PatternSearch(pattern);
    t.false(Array.from({ length: 12_000 }, (_, at) => search.finds('not ready\n'[at % 10], '')).includes(true));
  }
  const search = new PatternSearch(/^ready$/m);
  t.deepEqual([search.finds(`${'x'.repeat(20_000)}\nrea`, ''), search.finds('dy\n', '')], [false, true]);
});
