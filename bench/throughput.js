import { Unicode11Addon } from '@xterm/addon-unicode11';
import headless from '@xterm/headless';
import { PersistentTerminal } from 'ghostty-opentui';
import { commands, screen } from 'ptyrx';
import { from, lastValueFrom } from 'rxjs';
import { figure, heading, race, ratio, row } from './measure.js';
import { chunked, generate, SCROLLING, STREAMS } from './streams.js';

const MEGABYTES = 16;
const SIZE = { cols: 80, rows: 24 };

async function withXterm(chunks) {
  const terminal = new headless.Terminal({ ...SIZE, scrollback: 1000, allowProposedApi: true });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  for (const chunk of chunks) terminal.write(chunk);
  await new Promise((resolve) => terminal.write('', resolve));
  const { active } = terminal.buffer;
  const rows = Array.from({ length: SIZE.rows }, (_, y) =>
    active
      .getLine(active.baseY + y)
      .translateToString()
      .trimEnd(),
  );
  terminal.dispose();
  return rows.join('\n').trimEnd();
}

function withGhostty(chunks) {
  const terminal = new PersistentTerminal(SIZE);
  for (const chunk of chunks) terminal.feed(chunk);
  const { totalLines } = terminal.getJson({ limit: 1 });
  const { lines } = terminal.getJson({ offset: totalLines - SIZE.rows, limit: SIZE.rows });
  terminal.destroy();
  return lines
    .map(({ spans }) =>
      spans
        .map(({ text }) => text)
        .join('')
        .trimEnd(),
    )
    .join('\n')
    .trimEnd();
}

async function withPtyrx(chunks, options) {
  const last = await lastValueFrom(from(chunks).pipe(screen({ ...SIZE, scrollback: 1000, ...options })));
  return last.text().trimEnd();
}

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
    const { plain } = await race({ plain: () => withPtyrx(chunks, { engine: 'libvterm', fastForward: false }) }, 1);
    const ms = await race(
      {
        xterm: () => withXterm(chunks),
        ghostty: () => withGhostty(chunks),
        libvterm: () => withPtyrx(chunks, { engine: 'libvterm' }),
        embedded: () => withPtyrx(chunks, { engine: 'xterm' }),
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
        xterm: async () => void (await withXterm(chunks)),
        cut: async () => void (await cut()),
        read: async () => (await cut()).output,
      },
      5,
    );
    const rate = (time) => figure((MEGABYTES * 1000) / time);
    row(name, rate(ms.cut), ratio(ms.xterm / ms.cut, 20), rate(ms.read), ratio(ms.xterm / ms.read, 0));
  }
}
