import test from 'ava';
import fc from 'fast-check';
import { emulate } from 'ptyrx';
import { from } from 'rxjs';
import { holds } from '../../helpers/streams.js';

const copy = (text, end = '\x07') => `\x1b]52;c;${Buffer.from(text).toString('base64')}${end}`;

function eventsOf(...chunks) {
  const events = [];
  from(chunks.map((chunk) => Buffer.from(chunk)))
    .pipe(emulate({ cols: 10, rows: 2 }))
    .subscribe((event) => events.push(event.type === 'clipboard' ? event.text : event));
  return events;
}

test('any copied text arrives, however the output is cut', (t) => {
  const text = fc.string({ unit: 'grapheme' });
  holds(
    t,
    fc.property(text, fc.constantFrom('\x07', '\x1b\\'), fc.nat(30), (copied, end, at) => {
      const sent = copy(copied, end);
      const events = eventsOf(sent.slice(0, at), sent.slice(at));
      return events.length === 1 && events[0] === copied;
    }),
  );
});

test('a copied text is whole up to 1 MiB, and cut there', (t) => {
  const text = 'é'.repeat(512 * 1024);
  t.true(eventsOf(copy(text + 'x'.repeat(1000)))[0] === text);
});

test('the line ends that base64(1) puts in are skipped', (t) => {
  t.deepEqual(eventsOf('\x1b]52;;aMOp\r\nbGxv\x07'), ['héllo']);
});

test('what is not base64 clears the clipboard, and a read does nothing', (t) => {
  t.deepEqual(eventsOf(copy('a'), '\x1b]52;c;?\x07', '\x1b]52;c;!\x07'), ['a', '']);
});
