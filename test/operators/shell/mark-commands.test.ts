import { markCommands } from '../../../operators/shell/mark-commands.js';
import { edges, marble } from '../../helpers/marbles.js';

const printed = (text) => ({ type: 'screen', input: Buffer.from(text) });
const values = {
  u: { type: 'setting-up' },
  r: { type: 'screen', input: { type: 'reset' } },
  z: { type: 'screen', input: { type: 'resize', cols: 9, rows: 2 } },
  s: { type: 'started', text: 'a; b', cwd: '/x' },
  e: { type: 'ended' },
  t: { type: 'settled', exitCode: 3 },
  a: printed('a'),
  f: printed('\x1b]133;D;0\x07'),
  h: printed('\x1b]63'),
};
const results = {
  r: 'reset',
  z: 'resize',
  a: 'a',
  h: '\x1b]63',
  f: '\x1b\\',
  S: '\x1b]633;P;Cwd=/x\x07\x1b]633;E;a\\x3b\\x20b\x07\x1b]633;C\x07',
  D: '\x1b]633;D;3\x07',
  d: '\x1b]633;D\x07',
};
const show = (input) => input.type ?? Buffer.from(input).toString();
const check = (title, source, expected) =>
  marble(`markCommands: ${title}`, markCommands(), { source, values, expected, results, show });

check('what follows the end waits for the exit code', 's-a-e-a-t---|', 'S-a-----(Da)|');
check('the set-up is left out, but not a resize', 'u-a-z-r-a|', '----z-r-a|');
check("a program's mark is left out", 's-f-t|', 'S-f-D|');
check('an unfinished sequence stays in its command', 's-h-t---|', 'S---(hD)|');
check('a command that never settles has no exit code', 's-|', 'S-(d|)');
check('a command that never started has no mark', 't-|', '--|');
edges('markCommands', markCommands(), { input: values.a });
