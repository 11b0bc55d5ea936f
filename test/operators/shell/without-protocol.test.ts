import test from 'ava';
import fc from 'fast-check';
import { from, map, pipe } from 'rxjs';
import { word } from '../../../drivers/shell/far/far-lines.js';
import { marks } from '../../../operators/commands/marks.js';
import { withoutProtocol } from '../../../operators/shell/without-protocol.js';
import { marble } from '../../helpers/marbles.js';
import { holds } from '../../helpers/streams.js';

const NONCE = '0123abcd-4567';
const LINE = word(`end-${NONCE}`).slice(1).replace('\n', '\r\n');
const filtered = pipe(
  map((text: string) => Buffer.from(text)),
  marks({ nonce: NONCE }),
  withoutProtocol(NONCE),
  map((event) => (event.type === 'mark' ? 'mark' : Buffer.from(event.bytes).toString())),
);

marble('withoutProtocol: a prompt does not wait, and a false start is given back before a mark', filtered, {
  source: 'p-s-m----s|',
  values: { p: '$ ', s: LINE.slice(0, 6), m: `\x1b]633;C;${NONCE}\x07` },
  expected: 'p---(sm)--(s|)',
  results: { p: '$ ', s: LINE.slice(0, 6), m: 'mark' },
});

test('withoutProtocol: a line or the nonce goes wherever it is split past its start, and the rest stays', (t) => {
  const split = fc.tuple(fc.constantFrom(LINE, NONCE), fc.integer({ min: 4, max: 40 }), fc.string(), fc.string());
  holds(
    t,
    fc.property(split, ([ours, at, before, after]) => {
      let text = '';
      from([`é${before}${ours.slice(0, at)}`, ours.slice(at) + after])
        .pipe(filtered)
        .subscribe((part) => {
          text += part;
        });
      return text === `é${before}${after}`;
    }),
  );
});
