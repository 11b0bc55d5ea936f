import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { figure, heading, median, ratio, row, timed } from './measure.js';

const PTYRX = fileURLToPath(new URL('../dist/ptyrx.cjs', import.meta.url));
const ROUNDS = 21;
const CLIENT = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };

export async function starts() {
  heading('Starts', 'Work', 'Median', 'Best', 'Median, to `node -e 0`');
  const folder = mkdtempSync(join(tmpdir(), 'ptyrx-'));
  const own = { XDG_RUNTIME_DIR: folder, XDG_STATE_HOME: folder, PTYRX_PROJECT: folder };
  // Loading extra certificates would add 70 ms to every start, and flatter the ratios.
  const env = { ...process.env, ...own, SHELL: 'bash', NODE_EXTRA_CA_CERTS: undefined };
  const node = async (...args) => (await timed(() => execFileSync(process.execPath, args, { env }))).ms;
  const works = Object.entries({
    '`node -e 0`': () => node('-e', '0'),
    '`ptyrx run true`': () => node(PTYRX, 'run', 'true'),
    '`ptyrx mcp`, to its first result': () => firstResult(env),
    '`ptyrx shell run NAME true`': () => node(PTYRX, 'shell', 'run', 'bench', 'true', '--open'),
  });
  const times = works.map(() => []);
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, [, work]] of works.entries()) times[index].push(await work());
    }
  } finally {
    await node(PTYRX, 'shell', 'close', 'bench');
    rmSync(folder, { recursive: true, force: true });
  }
  for (const [index, [name]] of works.entries()) {
    const [usual, best] = [median(times[index]), Math.min(...times[index])];
    row(name, `${figure(usual)} ms`, `${figure(best)} ms`, ratio(usual / median(times[0])));
  }
}

/** The time from the server's start to the result of running `true`, with the handshake between. */
async function firstResult(env) {
  const start = performance.now();
  const server = spawn(process.execPath, [PTYRX, 'mcp'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  send({ id: 1, method: 'initialize', params: CLIENT });
  await replies.next();
  send({ method: 'notifications/initialized' });
  send({ id: 2, method: 'tools/call', params: { name: 'run', arguments: { command: 'true' } } });
  const { value } = await replies.next();
  const ms = performance.now() - start;
  assert.equal(JSON.parse(value).result.structuredContent.exitCode, 0);
  server.stdin.end();
  await once(server, 'exit');
  return ms;
}
