import { PassThrough } from 'node:stream';
import test from 'ava';
import {
  commands,
  emulate,
  foldRepeats,
  guard,
  headAndTail,
  libvterm,
  lines,
  marks,
  plainText,
  screen,
  segments,
  serveProtocol,
  settled,
  shorten,
  spawnPty,
  TerminalProcess,
  xtermjs,
} from 'ptyrx';
import { EMPTY } from 'rxjs';
import { render } from '../helpers/streams.js';

const shown = render('x');
const operators = [emulate, screen, guard, marks, segments, commands, plainText];
const CALLS = {
  ...Object.fromEntries(operators.map((operator) => [`${operator.name}()`, operator])),
  'shorten()': (options) => shorten(200, options),
  'screen.text()': (options) => shown.text(options),
  'screen.find()': (options) => shown.find('x', options),
  'screen.findAll()': (options) => shown.findAll('x', options),
  'new TerminalProcess()': (options) => new TerminalProcess(EMPTY, options),
  'TerminalProcess.fromMarkedStream()': (options) => TerminalProcess.fromMarkedStream(EMPTY, options),
  'libvterm()': libvterm,
  'xtermjs()': xtermjs,
};

for (const [name, call] of Object.entries(CALLS)) {
  test(`${name} refuses an unknown option at once, unless it has no value`, (t) => {
    const { message } = t.throws(() => call({ colour: 1 }), { instanceOf: TypeError });
    t.true(message.startsWith(`${name} has no option "colour"`), message);
    t.notThrows(() => call({ colour: undefined }));
  });
}

test('the option `engine` is refused, and the error names `emulator`', async (t) => {
  const refusal = { instanceOf: TypeError, message: /Did you mean `emulator`/ };
  t.throws(() => screen({ engine: 'xterm' }), refusal);
  await t.throwsAsync(serveProtocol(new PassThrough(), spawnPty('cat'), { engine: 'xterm' }), refusal);
});

test('an operator that takes a number refuses options in its place', (t) => {
  for (const operator of [lines, settled, foldRepeats, headAndTail])
    t.throws(() => operator({ limit: 5 }), { instanceOf: RangeError }, operator.name);
});
