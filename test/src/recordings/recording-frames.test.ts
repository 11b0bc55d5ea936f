import { withLooks } from '../../../src/recordings/recording-frames.js';
import { edges, marble } from '../../helpers/marbles.js';

const writes = (times) =>
  Object.fromEntries(Object.entries(times).map(([name, seconds]) => [name, { seconds, input: name }]));
const show = ({ seconds, input }) => (input.type === 'frame' ? seconds : input);

marble('withLooks: writes that follow at once are one redraw, with the time of the last', withLooks(), {
  source: 'a-b-c----|',
  values: writes({ a: 0, b: 0.001, c: 1 }),
  expected: 'a-b-(xc)-(y|)',
  results: { a: 'a', b: 'b', c: 'c', x: 0.001, y: 1 },
  show,
});
const FLOOD = [...'abcdefghijkl'];
marble('withLooks: a flood is looked at while it goes on', withLooks(), {
  source: `${FLOOD.join('')}----|`,
  values: writes(Object.fromEntries(FLOOD.map((name, at) => [name, at / 256]))),
  expected: 'abcdefghijk(xl)-(y|)',
  results: { ...Object.fromEntries(FLOOD.map((name) => [name, name])), x: 10 / 256, y: 11 / 256 },
  show,
});
edges('withLooks', withLooks(), { input: { seconds: 0, input: 'a' } });
