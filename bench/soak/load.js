import assert from 'node:assert/strict';
import { emulate, libvterm, plainText, screen, xtermjs } from 'ptyrx';
import { lastValueFrom, of, Subject } from 'rxjs';
import { leavingNothing, MB, openBash, settledMemory } from './probes.js';

export async function hugeOutput({ short }) {
  const lines = short ? 3e6 : 10e6;
  const line = 'x'.repeat(98);
  const shell = await openBash();
  const command = shell.run(`yes ${line} | head -n ${lines}; echo the end; (exit 7)`);
  let streamed = 0;
  command.on('line', (text) => {
    streamed += text.length;
  });
  const { exitCode, output, text, omittedBytes } = await command;
  const total = lines * 100 + 'the end\r\n'.length;
  assert.deepEqual([exitCode, streamed, output.length + omittedBytes], [7, total, total]);
  assert.ok(output.endsWith(`\n${line}\r\nthe end\r\n`) && text.endsWith(`\n${line}\nthe end\n`));
  assert.match(shell.screen.text(), /x\nthe end\n/);
  await shell.close();
  const peak = (process.resourceUsage().maxRSS * 1024) / MB;
  assert.ok(peak < 400, `The peak was ${peak} MB`);
  return `${Math.round(total / MB)} MB of output, peak memory ${Math.round(peak)} MB`;
}

/** Repeats `step`, and checks that memory stays where it was after the first fifth. */
async function staysFlat(count, step) {
  let index = 0;
  while (index < count / 5) await step(index++);
  const before = await settledMemory();
  while (index < count) await step(index++);
  const after = await settledMemory();
  const change = (key) => `${before[key].toFixed(1)} to ${after[key].toFixed(1)} MB`;
  const report = `heap ${change('heap')}, resident ${change('resident')}`;
  assert.ok(after.heap - before.heap < 1.5 && after.resident - before.resident < 40, report);
  return report;
}

export async function manyCommands({ short }) {
  const count = short ? 5000 : 50_000;
  const shell = await openBash();
  const { signal } = new AbortController();
  const residentKb = async () => Number((await shell.run('ps -o rss= -p $$')).text);
  const shellBefore = await residentKb();
  const report = await staysFlat(count, async (index) => {
    const command = shell.run(`echo ${index}`, { signal, timeoutMs: 600_000 }).on('line', () => {});
    assert.equal((await command.wait({ until: [] })).text, `${index}\n`);
  });
  const growth = (await residentKb()) - shellBefore;
  assert.ok(growth < 2000, `bash grew by ${growth} kB`);
  await shell.close();
  return `${count} commands; ${report}; bash grew by ${growth} kB`;
}

export async function manyScreens({ short }) {
  const count = short ? 2000 : 10_000;
  const reports = [];
  for (const emulator of [undefined, libvterm, xtermjs]) {
    let name;
    const report = await staysFlat(count, async (index) => {
      const last = await lastValueFrom(of(Buffer.from(`${'line\r\n'.repeat(30)}${index}`)).pipe(screen({ emulator })));
      assert.ok(last.text().endsWith(`line\n${index}`));
      name = last.engine;
    });
    reports.push(`${name}: ${report}`);
  }
  return `${count} screens; ${reports.join('; ')}`;
}

export async function endlessLinksAndClusters({ short }) {
  const count = short ? 500 : 5000;
  // They are written both along rows that scroll, and over one cell.
  const input = new Subject();
  let last;
  input.pipe(emulate({ scrollback: 20 })).subscribe((event) => {
    last = event.screen;
  });
  input.pipe(plainText({ cols: 80 })).subscribe();
  const cell = (n) =>
    `\x1b]8;;https://example.com/${n}\x07${String.fromCodePoint(0x4e00 + (n % 20_000), 0x300 + (n % 101))}`;
  const report = await staysFlat(count, (round) => {
    const cells = Array.from({ length: 100 }, (_, index) => cell(round * 100 + index));
    input.next(
      Buffer.from(`\x1b[2;24r\x1b[24H${cells.join('')}\r\n\x1b[r${cells.map((one) => `\x1b[1;9H${one}`).join('')}`),
    );
    input.next(Buffer.from(round % 2 ? '' : '\x1b[24H\n'));
    if (round % 10 === 9) input.next({ type: 'frame' });
  });
  assert.equal(last.cell(8, 0).link, `https://example.com/${count * 100 - 1}`);
  input.complete();
  return `${count * 100} links and clusters; ${report}`;
}

export function manyShells({ short }) {
  const count = short ? 40 : 200;
  return leavingNothing(async () => {
    const shells = await Promise.all(Array.from({ length: count }, () => openBash()));
    const check = async (shell) => {
      const { text } = await shell.run('tty; for fd in /proc/$$/fd/*; do readlink "$fd"; done');
      const [own, ...open] = text.trim().split('\n');
      assert.deepEqual([...new Set(open.filter((path) => /^\/dev\/pt[sm]/.test(path)))], [own]);
      shell.start('sleep 600');
      return own;
    };
    assert.equal(new Set(await Promise.all(shells.map(check))).size, count);
    await Promise.all(shells.map((shell) => shell.close()));
    return `${count} at once`;
  });
}
