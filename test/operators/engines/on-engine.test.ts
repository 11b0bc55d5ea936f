import { emulateAsOriginal } from '../../../operators/engines/on-engine.js';
import { edges, marble } from '../../helpers/marbles.js';
import { needing } from '../../helpers/programs.js';
import { bytes, collect } from '../../helpers/streams.js';

const FRAME = { type: 'frame' };

marble('emulateAsOriginal: a synchronised update is not seen half drawn, until it times out', emulateAsOriginal(), {
  source: 'a-f-p-e-f-a-f 2s |',
  values: { a: '1\x1b[?2026h2', e: '3\x1b[?2026l', f: FRAME, p: { ...FRAME, partial: true } },
  show: (event) => event.screen.text().trimEnd(),
  expected: '--v-w---x---y 997ms z 1002ms |',
  results: { v: '1', w: '12', x: '123', y: '1231', z: '12312' },
});
edges('emulateAsOriginal', emulateAsOriginal(), { input: bytes('\x07') });

needing('libvterm')("vtermdriver's widths, replies and quirks are libvterm's own", (t) => {
  const input = '👩‍💻\x1b[6n\x1b]11;?\x07\x1b[18t\x1b[?u\x1b[>q\r\nabc\x1b[Lx';
  const events = collect([input, FRAME], emulateAsOriginal({ engine: 'libvterm', rows: 3 }));
  t.deepEqual(
    events.map((event) => event.screen?.text() ?? String(Buffer.from(event.bytes))),
    ['\x1b[1;5R', '\x1bP>|libvterm(0.3)\x1b\\', '👩‍💻\n   x\nabc'],
  );
});
