import { answeredSteps } from '../../../operators/shell/answered-steps.js';
import { marble } from '../../helpers/marbles.js';

const results = { s: 'send', c: 'catch-up', l: 'lost' };
const check = (title, source, expected, more) =>
  marble(`answeredSteps: ${title}`, answeredSteps(5), { source, values: { a: 1 }, expected, results, ...more });

check('each answer brings the next piece, and a new time limit', '---a---a', 's--s---s----c(l|)');
check('an answer that was waiting to be read counts', '------a', 's----cs----c(l|)');
check('error', '--#', 's-#');
check('early unsubscribe', '----a', 's-', { unsubscribe: '^-!', subscription: '^-!' });
