import { freshSightings } from '../../../operators/shell/fresh-sightings.js';
import { edges, marble } from '../../helpers/marbles.js';

const look = (inputAgeMs) => ({ type: 'look', inputAgeMs });
const seen = (name) => ({ type: 'sighting', seen: name });
const values = {
  a: seen('a'),
  b: seen('b'),
  c: seen('c'),
  L: look(Infinity),
  1: look(1),
  3: look(3),
  6: look(6),
  8: look(8),
};
const results = { a: 'a', b: 'b', c: 'c', s: 'stale', x: 'blind' };
const check = (title, source, expected) =>
  marble(`freshSightings: ${title}`, freshSightings(3), { source, values, expected, results });

check('without input, the first counts', 'LaLbL', 's-a-b');
check('after input, only the second that comes after a round trip', 'a-1a3-b6c8', '--s-s--s-c');
check('a watcher that has fallen silent sees nothing', 'a 4999ms LLbL', '5000ms ax-b');
edges('freshSightings', freshSightings(3), { input: values.L });
