import { Terminal } from 'ptyrx';

/** A terminal that shows these rows. Each Enter replaces them with those of the next picture. */
export async function showing(t, rows, { next = [], ...options } = {}) {
  const pictures = [rows, ...next].map((lines) => `\x1b[H\x1b[2J${lines.join('\n')}\x1b]2;drawn\x07`);
  const script = 'stty -echo; for picture; do printf %s "$picture"; read key; done';
  const terminal = await Terminal.launch('sh', ['-c', script, 'sh', ...pictures], options);
  t.teardown(() => terminal.close());
  await terminal.waitFor((screen) => screen.title === 'drawn', { timeoutMs: 60_000 });
  return terminal;
}

export const PANES = [
  '┌─Files──────────┐╭─ Log ──────────────╮',
  '│ a.txt   12 kB  ││ Error: boom        │',
  '│ \x1b[7mb.txt\x1b[m   34 kB  ││ saved a.txt to the │',
  '│                ││ remote at 09:41:07 │',
  '└────────────────┘╰────────────────────╯',
];
