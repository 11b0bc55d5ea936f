import { PassThrough } from 'node:stream';
import test from 'ava';
import * as ptyrx from 'ptyrx';
import { EMPTY } from 'rxjs';
import { render } from '../helpers/streams.js';

const { TerminalProcess } = ptyrx;
const shown = render('x');
const operators = ['emulate', 'screen', 'guard', 'marks', 'segments', 'commands', 'plainText'];
const CALLS = {
  ...Object.fromEntries(operators.map((name) => [`${name}()`, ptyrx[name]])),
  'shorten()': (options) => ptyrx.shorten(200, options),
  'screen.text()': (options) => shown.text(options),
  'screen.find()': (options) => shown.find('x', options),
  'screen.findAll()': (options) => shown.findAll('x', options),
  'new TerminalProcess()': (options) => new TerminalProcess(EMPTY, options),
  'TerminalProcess.fromMarkedStream()': (options) => TerminalProcess.fromMarkedStream(EMPTY, options),
  'libvterm()': ptyrx.libvterm,
  'xtermjs()': ptyrx.xtermjs,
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
  t.throws(() => ptyrx.screen({ engine: 'xterm' }), refusal);
  await t.throwsAsync(ptyrx.serveProtocol(new PassThrough(), ptyrx.spawnPty('cat'), { engine: 'xterm' }), refusal);
});

test('an operator that takes a number refuses options in its place', (t) => {
  for (const name of ['lines', 'settled', 'foldRepeats', 'headAndTail'])
    t.throws(() => ptyrx[name]({ limit: 5 }), { instanceOf: RangeError }, name);
});
