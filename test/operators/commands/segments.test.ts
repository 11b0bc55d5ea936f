import { segments } from 'ptyrx';
import { edges, marble } from '../../helpers/marbles.js';
import { bytes } from '../../helpers/streams.js';

const output = { type: 'output', bytes: bytes('x') };
const end = { type: 'end', ran: true, commandLine: 'ls', exitCode: 0, startCwd: '/', start: 1, end: 3 };
marble('segments: one for each command that ran', segments(), {
  source: '-o-o-e-n-|',
  values: { o: output, e: end, n: { ...end, ran: false } },
  expected: '-----x---|',
  results: { x: { commandLine: 'ls', exitCode: 0, startCwd: '/', start: 1, end: 3, output: 'xx', omittedBytes: 0 } },
});
edges('segments', segments(), { input: end });
