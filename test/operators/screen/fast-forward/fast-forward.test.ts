import test from 'ava';
import { guard } from 'ptyrx';
import { Subject } from 'rxjs';
import { bytes, drawn, split } from '../../../helpers/streams.js';

const log = Array.from({ length: 40_000 }, (_, index) => `\x1b[3${index % 8}mline\x1b[39m ${index}\r\n`).join('');

test('fast-forward passes on only the end of a log, and the pen', (t) => {
  const passed = drawn(split(bytes(`\x1b[4m${log}`), [4096]), { skipBeyond: 100 });
  t.true(passed.length < 10_000);
  t.true(passed.startsWith('\x1b[4m') && passed.endsWith(log.slice(-3000)));
});

test('fast-forward skips nothing that could still matter', (t) => {
  for (const text of [`\x1b[2;9r${log}`, log.replaceAll('\r', '')]) {
    const chunks = split(bytes(text), [4096]);
    t.true(drawn(chunks, { skipBeyond: 100 }) === drawn(chunks));
  }
});

test('fast-forward holds a bounded amount of a line that never ends', (t) => {
  const input = new Subject();
  let passed = 0;
  input.pipe(guard({ skipBeyond: 1000 })).subscribe((message) => {
    passed += message.bytes.length;
  });
  for (let count = 0; count < 1000; count++) input.next(Buffer.alloc(4096, 'x'));
  t.true(4_096_000 - passed < 400_000);
});
