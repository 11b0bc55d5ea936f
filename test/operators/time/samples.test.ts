import { samples } from '../../../operators/time/samples.js';
import { cancelsTimer, edges, marble } from '../../helpers/marbles.js';

const common = { values: { c: 'change', k: 'key' }, raw: true, results: { s: undefined } };

marble('samples: a burst at once, and then one in a period, with the last change', samples(5, 2), {
  ...common,
  source: '  -c-c-c-c-c-c-----------|',
  expected: '-s-s-s----s----s-------|',
});
marble('samples: a key allows a new burst, which stands in for a sample that is due', samples(9, 1), {
  ...common,
  source: '  cc-c-k-c-------|',
  expected: 'ss-----s-------|',
});
edges('samples', samples(5, 2), { input: 'change' });
cancelsTimer('samples: unsubscribing ends the period', samples(5, 0), 'change');
