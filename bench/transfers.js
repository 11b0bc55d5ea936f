// How fast a file travels through a shell's terminal, beside `cat` over the same ssh server with no terminal.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Shell } from 'ptyrx';
import { tsImport } from 'tsx/esm/api';
import { figure, heading, race, row } from './measure.js';

const { startSshServer } = await tsImport('../test/helpers/ssh-server.ts', import.meta.url);
const { busyboxHost } = await tsImport('../test/helpers/busybox-host.ts', import.meta.url);

const MEGABYTES = 20;
const ROUNDS = 3;

export async function transfers() {
  const data = randomBytes(MEGABYTES * 1e6);
  const measure = async (name, up, down) => {
    const times = await race(
      { up: async () => void (await up()), down: async () => assert.ok(data.equals(await down())) },
      ROUNDS,
    );
    row(name, ...[times.up, times.down].map((ms) => `${figure(ms / 1000)} s, ${figure((MEGABYTES * 1000) / ms)} MB/s`));
  };
  const through = async (name, options) => {
    const shell = await Shell.open(options);
    await measure(
      name,
      () => shell.writeFile('file', data),
      () => shell.readFile('file'),
    ).finally(() => shell.close());
  };
  const cwd = mkdtempSync(join(tmpdir(), 'ptyrx-transfers-'));
  const server = await startSshServer();
  const teardowns = [() => server.stop(), () => rmSync(cwd, { recursive: true })];
  const [ssh, ...args] = server.via().filter((word) => word !== '-tt');
  const cat = (redirection, input) =>
    execFileSync(ssh, [...args, `cat ${redirection} '${cwd}/file'`], { input, maxBuffer: 2 * data.length });
  try {
    heading(`A file of ${MEGABYTES} MB of random bytes`, 'Way', 'Up', 'Down');
    await measure(
      '`ssh cat`, with its login',
      () => cat('>', data),
      () => cat('<'),
    );
    await through('ptyrx, over the same ssh', { via: server.via(), cwd });
    await through('ptyrx, to busybox', {
      via: busyboxHost({ teardown: (step) => teardowns.push(step) }),
      cwd: '/work',
    });
    await through('ptyrx, in a local bash', { shell: 'bash', cwd });
  } finally {
    for (const step of teardowns) await step();
  }
}
