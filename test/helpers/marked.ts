import fc from 'fast-check';
import { commands } from 'ptyrx';
import { collect, latin1, osc } from './streams.js';

export const C = osc('633;C');
export const D = (code) => osc(`633;D;${code}`);
export const brief = (input, options) =>
  collect([input].flat(), commands(options)).map(({ commandLine, exitCode, output }) => [
    commandLine,
    exitCode,
    output,
  ]);

const piece = fc.constantFrom(
  C,
  C,
  D(0),
  D(7),
  osc('633;D'),
  osc('633;A'),
  osc('633;E;ls'),
  osc('633;C;n'),
  osc('633;D;1;n'),
  osc('633;P;Cwd=/x'),
  osc('133;C'),
  '\x1b]133;D;2\x1b\\',
  osc('7;file:///y'),
  '\x1b',
  '\x1b]',
  '\x1b]633;',
  '\\',
  '\x07',
  'text\r\n',
  '\xe2\x82\xac',
  '\xe2',
  '\xef\xbb\xbf',
);
export const stream = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => latin1(pieces.join('')));
