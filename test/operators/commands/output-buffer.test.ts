import test from 'ava';
import { commands } from 'ptyrx';
import { checkedOutputLimit } from '../../../operators/commands/output-buffer.js';
import { C, D } from '../../helpers/marked.js';
import { collect } from '../../helpers/streams.js';

const MIB = 1024 * 1024;
const segmentOf = (output, maxOutputBytes) => collect([C, output, D(0)], commands({ maxOutputBytes }))[0];

test('output at the limit is whole, and one byte more is cut', (t) => {
  t.like(segmentOf('abcde', 5), { output: 'abcde', omittedBytes: 0 });
  t.like(segmentOf('abcdef', 5), { output: 'abef', omittedBytes: 2 });
});

test('4 MiB are kept of each end', (t) => {
  t.is(segmentOf(Buffer.alloc(11 * MIB), 10 * MIB).omittedBytes, 3 * MIB);
});

test('the tail skips all that is left of a four-byte character', (t) => {
  t.is(segmentOf('abcdefg😀z', 8).output, 'abcdz');
});

test('the limit is 128 MiB by default, and 500 MiB at most', (t) => {
  t.deepEqual([checkedOutputLimit(), checkedOutputLimit(Infinity)], [128 * MIB, 500 * MIB]);
});
