import { secretLines } from '../../../operators/shell/secret-lines.js';
import { edges, marble } from '../../helpers/marbles.js';

const key = (text, hiddenBy) => ({ bytes: Buffer.from(text), hiddenBy });
// Small letters are typed at a prompt without echo, capitals with echo, and digits at another command's prompt.
const values = {
  a: key('a', 1),
  e: key('\r', 1),
  d: key('\x04', 1),
  c: key('\x03', 1),
  A: key('A'),
  E: key('\r'),
  C: key('\x03'),
  1: key('1', 2),
  0: key('\r', 2),
};

for (const [title, source, expected, results] of [
  ['keys with echo pass at once', 'AE|', 'xy|', { x: 'A', y: '\r' }],
  ['a hidden line goes whole, at its end', 'aae-A|', '--x-y|', { x: 'aa\r', y: 'A' }],
  ['Ctrl+D ends it too', 'ad|', '-x|', { x: 'a\x04' }],
  ['a slow typist loses nothing', 'a 9s ae|', '- 9s -x|', { x: 'aa\r' }],
  ['its prompt has gone: the rest of it is dropped too', 'aAEA|', '---x|', { x: 'A' }],
  ['the rest may come just within two seconds', 'a 1998ms A|', '- 1998ms -|', {}],
  ['keys after a longer pause are meant for what runs now', 'a 1999ms A|', '- 1999ms x|', { x: 'A' }],
  ["another command's prompt does not get it", 'a1010|', '----x|', { x: '1\r' }],
  ['Ctrl+C passes at once, without it', 'acae|', '-x-y|', { x: '\x03', y: 'a\r' }],
  ['Ctrl+C passes when the prompt has gone', 'aCA|', '-xy|', { x: '\x03', y: 'A' }],
  ['detaching drops it', 'aa|', '--|', {}],
]) {
  marble(`secretLines: ${title}`, secretLines(), { source, values, expected, results, show: String });
}
edges('secretLines', secretLines(), { input: values.A });
