import { SIZE_PER_SIGN, vouched } from '../../../operators/shell/vouched.js';
import { marble } from '../../helpers/marbles.js';

const input = (item, size = 1) => ({ type: 'input', item, size });
const values = {
  a: input('a'),
  b: input('b'),
  B: input('b', SIZE_PER_SIGN),
  s: { type: 'sign' },
  o: { type: 'output' },
};
const results = { a: 'a', b: 'b', L: 'lost' };
const check = (title, source, expected) =>
  marble(`vouched: ${title}`, vouched(), { source, values, expected, results });

check('only a sign that comes after an input lets it pass', 'sab-s---a|', '----(ab)-|');
check('a sign lets only so much pass', 'Ba-s-s|', '---b-a|');
check('silence is no loss', 'osa 9s s|', '--- 9s a|');
check('nor is output, while no input waits', 'so 9s |', '-- 9s |');
check('a prompt and then silence is', 'soa 6s |', '-- 5s L 1s |');
