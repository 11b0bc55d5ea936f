// Records a minute of htop twice, and renders each with the executable.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Terminal } from 'ptyrx';
import { figure, heading, row, timed } from './measure.js';
import { SIZE } from './real/record.js';

const PTYRX = fileURLToPath(new URL('../dist/ptyrx.cjs', import.meta.url));
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit", () => console.log(String(process.resourceUsage().maxRSS)))';
/** By name, htop's delay in tenths of a second. */
const DELAYS = { 'A redraw every 1.5 s, the default': 15, 'Ten redraws a second': 1 };

export async function animations() {
  const folder = mkdtempSync(join(tmpdir(), 'ptyrx-bench-'));
  const castOf = (delay) => join(folder, `${delay}.cast`);
  await Promise.all(Object.values(DELAYS).map((delay) => recordHtop(delay, castOf(delay))));
  heading('`ptyrx render` of a minute of htop at 120x40', 'htop', 'Format', 'Time', 'Memory', 'Size');
  for (const [name, delay] of Object.entries(DELAYS)) {
    for (const format of ['SVG', 'GIF']) {
      const out = join(folder, `out.${format.toLowerCase()}`);
      const args = ['--import', REPORT_MEMORY, PTYRX, 'render', castOf(delay), out];
      const { ms, result } = await timed(() => execFileSync(process.execPath, args, { encoding: 'utf8' }));
      const kilobytes = Number(result);
      row(
        name,
        format,
        `${figure(ms / 1000)} s`,
        `${figure(kilobytes / 1000)} MB`,
        `${figure(statSync(out).size / 1e6)} MB`,
      );
    }
  }
  rmSync(folder, { recursive: true });
}

async function recordHtop(delay, record) {
  const terminal = await Terminal.launch('htop', ['-d', String(delay)], { ...SIZE, isolate: true, record });
  await sleep(60_000);
  await terminal.close();
}
