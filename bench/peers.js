// Each takes chunks of output and gives the final screen's text. It also reads the screen after every `lookEvery` chunks.
import { Unicode11Addon } from '@xterm/addon-unicode11';
import headless from '@xterm/headless';
import { PersistentTerminal } from 'ghostty-opentui';
import { emulate } from 'ptyrx';
import { Subject } from 'rxjs';

const SCROLLBACK = 1000;
const isLook = (index, lookEvery) => (index + 1) % lookEvery === 0;
const joined = (rows) =>
  rows
    .map((row) => row.trimEnd())
    .join('\n')
    .trimEnd();

export async function withXterm(chunks, size, lookEvery = Infinity) {
  const terminal = new headless.Terminal({ ...size, scrollback: SCROLLBACK, allowProposedApi: true });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  const look = () => {
    const { active } = terminal.buffer;
    return joined(Array.from({ length: size.rows }, (_, y) => active.getLine(active.baseY + y).translateToString()));
  };
  // In a callback, so that no look costs it a turn of the event loop.
  for (const [index, chunk] of chunks.entries()) terminal.write(chunk, isLook(index, lookEvery) ? look : undefined);
  await new Promise((resolve) => terminal.write('', resolve));
  const text = look();
  terminal.dispose();
  return text;
}

export function withGhostty(chunks, size, lookEvery = Infinity) {
  const terminal = new PersistentTerminal(size);
  const look = () => {
    const { totalLines } = terminal.getJson({ limit: 1 });
    const { lines } = terminal.getJson({ offset: totalLines - size.rows, limit: size.rows });
    return joined(lines.map(({ spans }) => spans.map(({ text }) => text).join('')));
  };
  for (const [index, chunk] of chunks.entries()) {
    terminal.feed(chunk);
    if (isLook(index, lookEvery)) look();
  }
  const text = look();
  terminal.destroy();
  return text;
}

export function withPtyrx(chunks, options, lookEvery = Infinity) {
  const input = new Subject();
  let text;
  input.pipe(emulate({ scrollback: SCROLLBACK, ...options })).subscribe((event) => {
    if (event.type === 'frame') text = event.screen.text();
  });
  for (const [index, chunk] of chunks.entries()) {
    input.next(chunk);
    if (isLook(index, lookEvery)) input.next({ type: 'frame' });
  }
  input.next({ type: 'frame', partial: true });
  input.complete();
  return text.trimEnd();
}
