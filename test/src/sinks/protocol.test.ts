import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { Duplex, PassThrough } from 'node:stream';
import test from 'ava';
import { serveProtocol, spawnPty } from 'ptyrx';
import { VTERMDRIVER } from '../../helpers/built.js';
import { ENGINES, needing } from '../../helpers/programs.js';
import { ProtocolClient } from '../../helpers/protocol-client.js';
import { EMULATORS, render } from '../../helpers/streams.js';
import { execute, fixture, isAlive, scratchFolder } from '../../helpers/system.js';

const hex = (text) => `send-to-interior:${Buffer.from(text).toString('hex')}`;

async function socketPair(t) {
  const path = join(scratchFolder(t), 's');
  const server = createServer({ pauseOnConnect: true }).listen(path);
  const ours = connect(path);
  const [theirs] = await once(server, 'connection');
  server.close();
  t.teardown(() => ours.destroy());
  return [ours, theirs];
}

async function startDriver(t, words, { env, extra = [] } = {}) {
  const [ours, theirs] = await socketPair(t);
  const child = spawn(VTERMDRIVER, ['--control-via-fd0', ...words], {
    stdio: [theirs, 'ignore', 'pipe', ...extra],
    env: { ...process.env, ...env },
  });
  theirs.destroy();
  const status = once(child, 'exit').then(([code]) => code);
  return Object.assign(new ProtocolClient(ours), { child, status });
}

/** The protocol on streams that are no socket. */
function serve(t, script, options) {
  const [commands, replies] = [new PassThrough(), new PassThrough()];
  const pty = spawnPty('bash', ['-c', script]);
  const served = serveProtocol(Duplex.from({ readable: commands, writable: replies }), pty, options);
  const client = new ProtocolClient(Duplex.from({ readable: replies, writable: commands }));
  t.teardown(() => pty.close().then(() => commands.end()));
  return Object.assign(client, { served, pty });
}

for (const engine of ENGINES) {
  const on = (title, body) =>
    needing(engine)(`${engine}: ${title}`, (t) =>
      body(t, (words, options) =>
        startDriver(t, words, { ...options, env: { PTYRX_ENGINE: engine, ...options?.env } }),
      ),
    );

  on('replies are ASCII, and say what toCapture() does, for every recorded case', async (t) => {
    const file = join(scratchFolder(t), 'input');
    for (const { input } of fixture('captures.jsonl')) {
      writeFileSync(file, input);
      const client = serve(t, `stty raw -echo; cat '${file}'`, { emulator: EMULATORS[engine] });
      await client.exited();
      const reply = await client.ask('capture:all');
      t.regex(reply, /^[ -~]+$/);
      t.deepEqual(JSON.parse(reply), render(input, { emulator: EMULATORS[engine] }).toCapture());
      await client.ask('quit');
    }
  });

  on('commands come split and batched, and get their replies in order', async (t, start) => {
    const driver = await start(['sh', '-c', 'printf "\\033[1m%s" "$*"; read x', 'sh', '--help', '-x']);
    await driver.ask('wait-for-text:60000:--help -x');
    driver.stream.write('capture:all\0capt');
    t.like(JSON.parse(await driver.reply()), { cursor_column: 9, current_sgr_attr: { bold: true } });
    driver.send('ure:img', 'frobnicate', 'send-to-interior:6z', 'reset', 'capture:all');
    t.deepEqual(Object.keys(JSON.parse(await driver.reply())).sort(), ['cells', 'height', 'version', 'width']);
    t.is(await driver.reply(), '');
    t.like(JSON.parse(await driver.reply()), { cursor_column: 0, current_sgr_attr: undefined });
    t.deepEqual(
      driver.notices.map((notice) => notice.slice(0, 7)),
      ['*error:', '*error:'],
    );
  });

  on('input, answers to queries, and bells', async (t, start) => {
    const driver = await start([
      'bash',
      '-c',
      `stty -echo; printf 'ab\\033[6n\\a\\033]2;t\\a\\a'; read -rd R p; echo "\${p#*[}"; read a; echo "got $a"`,
    ]);
    await driver.ask('wait-for-text:60000:ab1;3');
    driver.send(hex('é!\n').replace(/(?<=:).*/, (digits) => digits.toUpperCase()));
    await driver.exited();
    t.is(await driver.row(1), 'got é!');
    t.deepEqual(driver.notices, ['*bell', '*bell', '*exited:0']);
  });

  on('a capture is a barrier, even inside a synchronised update', async (t, start) => {
    const [ours, theirs] = await socketPair(t);
    const program = `const fs = require('fs'); let n = 0; const link = new (require('net').Socket)({ fd: 3 });
      link.on('data', () => { fs.writeSync(1, '\\x1b[?2026h' + 'x'.repeat(3000) + '\\x1b[H\\x1b[2J' + n++); link.write('.'); });`;
    const driver = await start([process.execPath, '-e', program], { extra: [theirs] });
    theirs.destroy();
    for (let count = 0; count < 100; count++) {
      ours.write('.');
      await once(ours, 'data');
      t.is(await driver.row(0), String(count));
    }
  });

  on('our own commands', async (t, start) => {
    const driver = await start([
      '--size',
      '30x5',
      'bash',
      '-c',
      "stty -echo; stty size; printf '\\033[?1h'; echo ready; read -rn3 k; stty size; printf %q $k",
    ]);
    t.deepEqual(await driver.json('wait-for-text:60000:ready'), { ok: true, x: 0, y: 1 });
    t.like(await driver.json('wait-for-text:1:a:b'), { ok: false, reason: 'timeout' });
    for (const bad of ['resize:1x1', 'press:Entr', 'wait-for-text:x'])
      t.like(await driver.json(bad), { ok: false, reason: 'invalid' });
    t.deepEqual([await driver.json('resize:20x4'), await driver.json('press:ArrowUp')], [{ ok: true }, { ok: true }]);
    t.like(await driver.json('wait-for-text:60000:never'), { ok: false, reason: 'exited' });
    t.deepEqual(await driver.json('capture:text'), { ok: true, text: "5 30\nready\n4 20\n$'\\EOA'" });
  });
}

test.serial('quit ends the program and then replies, by force if it must', async (t) => {
  const driver = await startDriver(t, ['sleep', '600']);
  t.deepEqual([await driver.ask('quit'), driver.notices, await driver.status], ['', ['*exited:15'], 0]);
  const stubborn = serve(t, "trap '' TERM HUP; echo ready; read");
  await stubborn.ask('wait-for-text:60000:ready');
  t.deepEqual([await stubborn.ask('quit'), await stubborn.served], ['', 9]);
});

test.serial('auto-quit, with and without the exit code', async (t) => {
  for (const [flags, status] of [
    [[], 0],
    [['--propagate-exit-code'], 7],
  ]) {
    const driver = await startDriver(t, [...flags, '--', 'sh', '-c', 'read a; exit 7']);
    t.is(await driver.ask('set:auto-quit'), '');
    driver.send(hex('\n'));
    t.deepEqual([await driver.exited(), await driver.status], ['*exited:7', status]);
  }
});

test.serial("inherited descriptors and the environment reach the program, and Node's own do not", async (t) => {
  const file = join(scratchFolder(t), 'log');
  const extra = Array.from({ length: 40 }, (_, index) =>
    index === 1 || index === 39 ? openSync(file, 'a') : 'ignore',
  );
  const script = 'echo "$TERM" >&4; for fd in {3..60}; do [ -e /dev/fd/$fd ] && echo $fd >&42; done';
  const driver = await startDriver(t, ['bash', '-c', script], { extra, env: { TERM: 'vt100' } });
  await driver.exited();
  t.is(readFileSync(file, 'utf8'), 'vt100\n4\n42\n');
});

test.serial('a program that is missing exits with 127, and captures go on', async (t) => {
  const driver = await startDriver(t, ['no-such-program']);
  t.regex(String(await once(driver.child.stderr, 'data')), /no-such-program.*not found/);
  t.deepEqual([await driver.exited(), await driver.row(0)], ['*exited:127', '']);
});

test.serial('closing the socket ends the program and the driver, even during a wait', async (t) => {
  const driver = await startDriver(t, ['sh', '-c', 'echo "$$ up"; exec sleep 600']);
  await driver.ask('wait-for-text:60000:up');
  const pid = Number.parseInt(await driver.row(0), 10);
  t.true(await isAlive(pid));
  driver.send('wait-for-text:600000:never', 'wait-for-text:600000:never');
  driver.stream.end();
  t.deepEqual([await driver.status, await isAlive(pid)], [0, false]);
});

test.serial('a message past the limit is refused, and the next is served', async (t) => {
  const client = serve(t, 'read');
  client.send(`send-to-interior:${'61'.repeat(9 * 2 ** 20)}`);
  t.is(await client.row(0), '');
  t.regex(client.notices.join(), /^\*error:A message is longer than 16777216 bytes[^*]*$/);
});

test.serial('a client that stops reading holds the driver back, and then gets every reply', async (t) => {
  const [ours, theirs] = await socketPair(t);
  const pty = spawnPty('cat');
  const served = serveProtocol(theirs, pty);
  ours.write('capture:all\0'.repeat(300));
  await once(theirs.resume(), 'data');
  await new Promise(setImmediate);
  t.true(theirs.writableLength < 2 * 2 ** 20);
  const client = new ProtocolClient(ours);
  for (let count = 0; count < 300; count++) t.true((await client.reply()).endsWith(']}'));
  ours.destroy();
  t.is(await served, 1);
});

test.serial('usage and mistakes', async (t) => {
  t.like(await execute(VTERMDRIVER, ['true']), { code: 0, stderr: '' });
  t.regex((await execute(VTERMDRIVER, [])).stdout, /^Usage: vtermdriver --control-via-fd0/);
  for (const [words, message] of [
    [['--fast'], /Unknown option --fast/],
    [['--size=1x1', 'true'], /cols must be/],
    [[], /No program/],
  ]) {
    const { code, stderr } = await execute(VTERMDRIVER, ['--control-via-fd0', ...words]);
    t.is(code, 1);
    t.regex(stderr, message);
  }
});
