import { exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import nodePty from 'node-pty';
import { Shell } from 'ptyrx';
import { figure, heading, median, race, ratio, row, timed } from './measure.js';
import { generate, STREAMS } from './streams.js';

const VTERMDRIVER = fileURLToPath(new URL('../dist/vtermdriver.cjs', import.meta.url));
// Loading extra certificates would add 70 ms to the start of both, and flatter the ratio.
const PLAIN_ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

async function repeat(times, action) {
  let result;
  for (let index = 0; index < times; index++) result = await action();
  return result;
}

function startDriver(...command) {
  const child = spawn(process.execPath, [VTERMDRIVER, '--control-via-fd0', ...command], {
    stdio: ['pipe', 'ignore', 'inherit'],
    env: PLAIN_ENV,
  });
  const socket = child.stdin;
  // Node made the pair for writing, but it reads as well as any socket.
  const duplex = new socket.constructor({ handle: socket._handle, readable: true, writable: true });
  let pieces = [];
  let onReply;
  duplex.on('data', (bytes) => {
    pieces.push(bytes);
    if (bytes.at(-1) !== 0) return;
    onReply(pieces);
    pieces = [];
  });
  const ask = (message) =>
    new Promise((resolve) => {
      onReply = resolve;
      duplex.write(`${message}\0`);
    });
  return { ask, stop: () => Promise.all([once(child, 'exit'), duplex.end()]) };
}

async function runTrue(shell) {
  const ms = await race({
    exec: () => repeat(200, async () => (await promisify(exec)('true', { shell: 'bash' })).stdout),
    ours: () => repeat(200, async () => (await shell.run('true')).output),
  });
  row(
    "`shell.run('true')`",
    `${figure(ms.ours / 200)} ms`,
    `\`exec\`: ${figure(ms.exec / 200)} ms`,
    ratio(ms.exec / ms.ours),
  );
}

/** Needs the completions that come with git. */
async function heavyRc(plain) {
  const heavy = await Shell.open({ shell: 'bash' });
  const folder = '/usr/share/bash-completion';
  const { exitCode } = await heavy.run(`. ${folder}/bash_completion; . ${folder}/completions/git`);
  const ms = await race({
    plain: () => repeat(100, async () => (await plain.run('true')).output),
    heavy: () => repeat(100, async () => (await heavy.run('true')).output),
  });
  await heavy.close();
  if (exitCode !== 0) return;
  row(
    "`shell.run('true')`, with git's completions loaded",
    `${figure(ms.heavy / 100)} ms`,
    `without: ${figure(ms.plain / 100)} ms`,
    ratio(ms.plain / ms.heavy),
  );
}

async function catFile(shell, file) {
  const bare = () =>
    new Promise((resolve) => {
      const pty = nodePty.spawn('cat', [file], { encoding: null });
      pty.onData(() => {});
      pty.onExit(() => resolve());
    });
  const ours = async () => {
    const result = await shell.run(`cat '${file}'`);
    shell.screen.text();
    return result;
  };
  if (!(await ours()).output.endsWith('the end\r\n')) throw new Error('output was lost');
  const ms = await race({ bare, ours: async () => void (await ours()) });
  row(
    "`shell.run('cat FILE')`, 32 MB",
    `${figure(ms.ours)} ms`,
    `node-pty, discarding: ${figure(ms.bare)} ms`,
    ratio(ms.bare / ms.ours),
  );
}

async function captures() {
  const driver = startDriver('sh', '-c', 'stty raw -echo; seq 1000000000 1000000022; echo ready; exec cat');
  await driver.ask('wait-for-text:5000:ready');
  let count = 0;
  const change = () => `send-to-interior:${Buffer.from(`\x1b[5H${count++}`).toString('hex')}`;
  const reply = JSON.parse(
    Buffer.concat(await driver.ask('capture:all'))
      .toString()
      .slice(0, -1),
  );
  const ms = await race({
    stringify: () => repeat(300, () => void JSON.stringify(reply)),
    ours: () => repeat(300, async () => void (await driver.ask(`${change()}\0capture:all`))),
  });
  await driver.stop();
  const each = ms.ours / 300;
  row(
    '`capture:all`, one row changed',
    `${figure(each)} ms`,
    `the original: 1.1 ms; \`JSON.stringify\`: ${figure(ms.stringify / 300)} ms`,
    ratio(1.1 / each),
  );
}

async function driverStart() {
  const times = { node: [], ours: [] };
  for (let round = 0; round < 21; round++) {
    times.node.push((await timed(() => once(spawn(process.execPath, ['-e', '0'], { env: PLAIN_ENV }), 'exit'))).ms);
    const { ms, result } = await timed(async () => {
      const driver = startDriver('cat');
      await driver.ask('capture:all');
      return driver;
    });
    times.ours.push(ms);
    await result.stop();
  }
  const [node, ours] = [median(times.node), median(times.ours)];
  row(
    '`vtermdriver`, start to first reply',
    `${figure(ours)} ms`,
    `\`node -e 0\`: ${figure(node)} ms`,
    ratio(ours / node),
  );
}

export async function roundTrips() {
  heading('Round trips', 'Work', 'ptyrx', 'Beside', 'Ratio');
  const folder = mkdtempSync(join(tmpdir(), 'ptyrx-bench-'));
  const file = join(folder, 'log');
  writeFileSync(file, `${generate(STREAMS['build log'], 32).toString().replaceAll('\r', '')}the end\n`);
  const shell = await Shell.open({ shell: 'bash' });
  await runTrue(shell);
  await heavyRc(shell);
  await catFile(shell, file);
  await shell.close();
  rmSync(folder, { recursive: true });
  await captures();
  await driverStart();
}

/** Counted from the command's first output of a prompt, which comes just before it blocks. */
export async function waits() {
  heading('From the prompt to `wait()` returning', 'Program', 'Reason', 'Median', 'Slowest of 5');
  const shell = await Shell.open({ shell: 'bash', env: { NODE_REPL_HISTORY: '', LESSHISTFILE: '-' } });
  for (const [name, text, prompt] of [
    ['`read`', "read -p 'Name: ' x", 'Name: '],
    ["Python's `input`", `python3 -c 'input("Name: ")'`, 'Name: '],
    ["Python's `getpass`", `python3 -c 'import getpass; getpass.getpass()'`, 'Password: '],
    ['the Node REPL', 'node', '> '],
    ['less', 'seq 100 | less', '23'],
    ['vim', 'vim -u NONE -i NONE -n', '~'],
  ]) {
    const times = [];
    let reason;
    for (let round = 0; round < 5; round++) {
      const command = shell.start(text);
      let promptedAt;
      command.output$.subscribe((bytes) => {
        if (Buffer.from(bytes).includes(prompt)) promptedAt ??= performance.now();
      });
      ({ reason } = await command.wait());
      times.push(performance.now() - promptedAt);
      command.write({ less: 'q', vim: ':q\r', 'the Node REPL': '\x04' }[name] ?? 'x\r');
      await command.result;
    }
    row(name, `\`${reason}\``, `${figure(median(times))} ms`, `${figure(Math.max(...times))} ms`);
  }
  await shell.close();
}
