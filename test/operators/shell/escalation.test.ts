import { filter, pipe } from 'rxjs';
import { escalation } from '../../../operators/shell/escalation.js';
import { edges, marble } from '../../helpers/marbles.js';

const steps = pipe(
  escalation(),
  filter(({ repeat }) => repeat !== false),
);
const show = ({ type, signal, repeat }) => (repeat === false ? 'i' : (signal ?? type));
const results = { I: 'SIGINT', T: 'SIGTERM', K: 'SIGKILL', a: 'abandon', i: 'i' };

marble('escalation: ever harder, and at last the shell goes', steps, {
  source: '(a|)',
  values: { a: { ageMs: 100 } },
  show,
  expected: 'I 999ms I 999ms T 999ms K 499ms K 999ms (a|)',
  results,
});
marble(
  'escalation: a young command gets an early second SIGINT, and new jobs get theirs between the steps',
  escalation(),
  {
    source: 'a',
    values: { a: { ageMs: 99 } },
    show,
    expected: 'I 24ms i 24ms i 24ms i 24ms I 24ms i',
    results,
    unsubscribe: '^ 130ms !',
  },
);
edges('escalation', escalation(), { input: { ageMs: 0 } });
