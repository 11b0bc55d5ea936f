import { once } from 'node:events';
import test from 'ava';
import { TerminalProcess } from 'ptyrx';
import { of, Subject } from 'rxjs';
import { bytes, osc } from '../../helpers/streams.js';

function follow(options) {
  const output = new Subject();
  return { process: new TerminalProcess(output, options), print: (text) => output.next(bytes(text)), output };
}

test('line and getUnretrievedOutput move one cursor, and completed comes last with everything', (t) => {
  const { process, print, output } = follow();
  const events = [];
  print('1\r\n\x1b[31m2');
  t.deepEqual([process.getUnretrievedOutput(), process.getUnretrievedOutput()], ['1\r\n', '']);
  process.on('line', (text) => events.push(text)).on('completed', (text) => events.push({ text }));
  print('\n');
  print('3\n');
  t.is(process.getUnretrievedOutput(), '3\n');
  print('4\n5');
  output.complete();
  t.deepEqual(events, ['\x1b[31m2\n', '4\n5', { text: '1\r\n\x1b[31m2\n3\n4\n5' }]);
  t.is(process.getUnretrievedOutput(), '');
});

test('a line that is held back comes without another chunk', async (t) => {
  const { process, print } = follow();
  process.on('line', () => {});
  print('1\n');
  print('2\n');
  t.deepEqual(await once(process, 'line'), ['2\n']);
});

test('without a listener the cursor waits, and the rest comes after the end', (t) => {
  const { process, print, output } = follow();
  process.once('line', () => {});
  print('1\n');
  print('2\n3');
  output.complete();
  t.is(process.getUnretrievedOutput(), '2\n3');
});

test('works on any marked stream, even a synchronous one', async (t) => {
  const source = of(
    bytes(`$ ${osc('633;E;')}${osc('633;C')}${osc('633;D')}$ ${osc('633;C')}a\nb${osc('633;D;0')}$ ${osc('633;C')}c`),
  );
  const process = TerminalProcess.fromMarkedStream(source);
  const lines = [];
  process.on('line', (text) => lines.push(text));
  t.deepEqual(await once(process, 'completed'), ['a\nb']);
  t.deepEqual(lines, ['a\n', 'b']);
});

test('past the limit, a listener gets everything and the others get the ends', async (t) => {
  const text = Array.from({ length: 100 }, (_, index) => `${index}\n`).join('');
  const ends = '0\n1\n2\n\r\n[278 bytes omitted]\r\n98\n99\n';
  const [heard, unheard] = [follow({ maxOutputBytes: 12 }), follow({ maxOutputBytes: 12 })];
  let lines = '';
  heard.process.on('line', (more) => {
    lines += more;
  });
  const completed = once(heard.process, 'completed');
  for (const { print, output } of [heard, unheard]) {
    for (const character of text) print(character);
    output.complete();
  }
  t.deepEqual([lines, await completed, unheard.process.getUnretrievedOutput()], [text, [ends], ends]);
});

test('a reader that keeps up loses nothing past the limit', (t) => {
  const { process, print } = follow({ maxOutputBytes: 8 });
  for (let index = 100; index < 120; index++) {
    print(`${index}\n`);
    t.is(process.getUnretrievedOutput(), `${index}\n`);
  }
});

test('a listener that throws, or a source that fails, is reported and stops nothing', async (t) => {
  const { process, print, output } = follow();
  const seen = [];
  process.on('error', (error) => seen.push(error.message));
  process.on('line', () => JSON.parse(Symbol.iterator));
  process.on('line', async () => Promise.reject(new Error('later')));
  process.on('line', (text) => seen.push(text));
  process.on('completed', (text) => seen.push(`all: ${text}`));
  print('a\n');
  output.error(new Error('source'));
  await new Promise(setImmediate);
  t.deepEqual(seen.slice(1), ['a\n', 'all: a\n', 'source', 'later']);
  t.regex(seen[0], /Symbol/);
});

test('an end mark without a code ends a command that has printed, while the stream stays open', async (t) => {
  const source = new Subject();
  const completed = once(TerminalProcess.fromMarkedStream(source), 'completed');
  source.next(bytes(`${osc('633;C')}${osc('633;D')}$ ${osc('633;C')}a\n${osc('633;D')}$ `));
  t.deepEqual(await completed, ['a\n']);
});
