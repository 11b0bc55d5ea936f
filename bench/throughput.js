import { commands, libvterm, xtermjs } from 'ptyrx';
import { from, lastValueFrom } from 'rxjs';
import { figure, heading, race, ratio, row } from './measure.js';
import { withGhostty, withPtyrx, withXterm } from './peers.js';
import { chunked, generate, STREAMS } from './streams.js';

const MEGABYTES = 16;
const SIZE = { cols: 80, rows: 24 };

export async function screens() {
  const contenders = {
    ptyrx: (chunks) => withPtyrx(chunks, SIZE),
    'ptyrx, no fast-forward': (chunks) => withPtyrx(chunks, { ...SIZE, fastForward: false }),
    '`libvterm()`': (chunks) => withPtyrx(chunks, { ...SIZE, emulator: libvterm }),
    '`xtermjs()`': (chunks) => withPtyrx(chunks, { ...SIZE, emulator: xtermjs }),
    'xterm.js alone': (chunks) => withXterm(chunks, SIZE),
    Ghostty: (chunks) => withGhostty(chunks, SIZE),
  };
  heading('Bytes to final screen, in MB/s', 'Stream', ...Object.keys(contenders));
  for (const [name, piece] of Object.entries(STREAMS)) {
    const chunks = chunked(generate(piece, MEGABYTES));
    const runs = Object.entries(contenders).map(([contender, run]) => [contender, () => run(chunks)]);
    const ms = await race(Object.fromEntries(runs), 3);
    row(name, ...Object.values(ms).map((time) => figure((MEGABYTES * 1000) / time)));
  }
}

export async function segments() {
  heading("`commands()` beside xterm.js's rate", 'Stream', 'MB/s', 'Ratio', 'MB/s with `output` read', 'Ratio');
  for (const [name, piece] of Object.entries(STREAMS)) {
    const output = generate(piece, MEGABYTES);
    const chunks = chunked(Buffer.concat([Buffer.from('\x1b]633;C\x07'), output, Buffer.from('\x1b]633;D;0\x07')]));
    const cut = () => lastValueFrom(from(chunks).pipe(commands()));
    const expected = output.toString();
    const ms = await race(
      {
        expected: () => expected,
        xterm: async () => void (await withXterm(chunks, SIZE)),
        cut: async () => void (await cut()),
        read: async () => (await cut()).output,
      },
      5,
    );
    const rate = (time) => figure((MEGABYTES * 1000) / time);
    row(name, rate(ms.cut), ratio(ms.xterm / ms.cut), rate(ms.read), ratio(ms.xterm / ms.read));
  }
}
