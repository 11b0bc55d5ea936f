import { commands } from 'ptyrx';
import { from, lastValueFrom } from 'rxjs';
import { figure, heading, race, ratio, row } from './measure.js';
import { withGhostty, withPtyrx, withXterm } from './peers.js';
import { chunked, generate, SCROLLING, STREAMS } from './streams.js';

const MEGABYTES = 16;
const SIZE = { cols: 80, rows: 24 };

export async function screens() {
  heading(
    'Bytes to final screen, in MB/s',
    'Stream',
    'xterm.js',
    'Ghostty',
    'libvterm, no fast-forward',
    'libvterm',
    'embedded',
    'Ratio, libvterm',
    'Ratio, embedded',
    'Target',
  );
  for (const [name, piece] of Object.entries(STREAMS)) {
    const chunks = chunked(generate(piece, MEGABYTES));
    const { plain } = await race(
      { plain: () => withPtyrx(chunks, { ...SIZE, engine: 'libvterm', fastForward: false }) },
      1,
    );
    const ms = await race(
      {
        xterm: () => withXterm(chunks, SIZE),
        ghostty: () => withGhostty(chunks, SIZE),
        libvterm: () => withPtyrx(chunks, { ...SIZE, engine: 'libvterm' }),
        embedded: () => withPtyrx(chunks, { ...SIZE, engine: 'xterm' }),
      },
      5,
    );
    const [peer, target, beside] =
      name in SCROLLING ? [Math.min(ms.xterm, ms.ghostty), 5, 'the faster peer'] : [ms.xterm, 1.2, 'xterm.js'];
    const rates = [ms.xterm, ms.ghostty, plain, ms.libvterm, ms.embedded].map((time) =>
      figure((MEGABYTES * 1000) / time),
    );
    row(name, ...rates, ratio(peer / ms.libvterm, target), ratio(peer / ms.embedded, target), `${target}x ${beside}`);
  }
}

export async function segments() {
  heading(
    "`commands()` beside xterm.js's rate (target: 20x)",
    'Stream',
    'MB/s',
    'Ratio',
    'MB/s with `output` read',
    'Ratio',
  );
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
    row(name, rate(ms.cut), ratio(ms.xterm / ms.cut, 20), rate(ms.read), ratio(ms.xterm / ms.read, 0));
  }
}
