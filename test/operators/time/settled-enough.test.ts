import { settledEnough } from '../../../operators/time/settled-enough.js';
import { cancelsTimer, marble } from '../../helpers/marbles.js';

const operator = (options) =>
  settledEnough({
    quietMs: 3,
    quietSoFarMs: 0,
    patienceMs: 10,
    isEnough: (value) => value === value.toUpperCase(),
    same: (one, other) => one === other,
    ...options,
  });
const settles = (title, source, expected, options) =>
  marble(`settledEnough: ${title}`, operator(options), {
    source,
    values: { a: 'a', b: 'b', A: 'A', B: 'B' },
    raw: true,
    expected,
  });

settles('a value that is enough needs only its quiet', 'a-A-B-B', '-------B');
settles('any other waits until patience ends, and its quiet counts', 'a-b', '----------b');
settles('one that comes late still needs its quiet', 'a--------b', '------------b');
settles('the quiet before the start counts for the first value only', 'A---B', '-A-----B', { quietSoFarMs: 2 });
settles('endless patience never ends', 'a', '-', { patienceMs: Infinity });
settles('error', 'a-#', '--#');
cancelsTimer('settledEnough: unsubscribing cancels its timer', operator(), 'a');
