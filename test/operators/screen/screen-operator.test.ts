import { screen } from 'ptyrx';
import { cancelsTimer, edges, marble } from '../../helpers/marbles.js';
import { bytes } from '../../helpers/streams.js';

const textOf = (frame) => frame.text().trimEnd();

marble('screen: at most one frame per interval, and the final one at once', screen({ intervalMs: 4 }), {
  source: '-a-b--------c-d|',
  values: { a: 'a', b: 'b', c: 'c', d: 'd' },
  show: textOf,
  expected: '-----x---------(y|)',
  results: { x: 'ab', y: 'abcd' },
});
marble('screen: the final frame is not repeated', screen({ intervalMs: 2 }), {
  source: 'a----|',
  values: { a: 'a' },
  show: textOf,
  expected: '--a--|',
});
edges('screen', screen(), { input: bytes('a'), emitsAtOnce: false, atEnd: '', show: textOf });

cancelsTimer('screen: unsubscribing cancels the next frame', screen(), bytes('a'));
marble('screen: the interval is 16 ms by default', screen(), {
  source: 'a 99ms |',
  values: { a: 'a' },
  show: textOf,
  expected: '16ms a 83ms |',
});
marble('screen: the final frame shows an update that never ended', screen(), {
  source: 'a|',
  values: { a: '\x1b[?2026ha' },
  show: textOf,
  expected: '-(a|)',
});
