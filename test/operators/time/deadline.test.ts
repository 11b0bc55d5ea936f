import { switchMap } from 'rxjs';
import { deadline } from '../../../operators/time/deadline.js';
import { marble } from '../../helpers/marbles.js';

marble('deadline: a moment to catch up comes first', switchMap(deadline), {
  source: 'a|',
  values: { a: 5 },
  expected: '-----c(e|)',
  results: { c: 'catch-up', e: 'expired' },
});
marble('deadline: one that no timer can hold never comes', switchMap(deadline), {
  source: 'a 2147483700ms b 9ms',
  values: { a: 2 ** 31, b: undefined },
  expected: '',
});
