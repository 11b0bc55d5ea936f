import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { PtyrxError, serveProtocol, spawnPty, Terminal } from 'ptyrx';
import { attempt } from './internals.js';
import { assertUsable, isAlive, jitter, leavingNothing, openBash, ROOT, settledMemory } from './probes.js';

const STUBBORN = `sh -c 'trap "" HUP TERM INT; echo "<$$>"; while :; do sleep 1; done'`;
const THREE_STUBBORN_JOBS = `${STUBBORN} & ${STUBBORN} & disown; ${STUBBORN}`;
const THREE_PIDS = /(<\d+>[^<]*){3}/;

const pidsIn = (text) => [...text.matchAll(/<(\d+)>/g)].map((match) => match[1]);

export function stubbornJobs() {
  return leavingNothing(async () => {
    const shell = await openBash();
    const pids = pidsIn((await shell.start(THREE_STUBBORN_JOBS).wait({ pattern: THREE_PIDS })).text);
    assert.equal(pids.filter(isAlive).length, 3);
    await shell.close();
    assert.deepEqual(pids.filter(isAlive), []);
  });
}

export async function hostKilled() {
  const source = `
    import { Shell, Terminal } from 'ptyrx';
    const [idle, busy] = [await Shell.open({ shell: 'bash' }), await Shell.open({ shell: 'bash' })];
    const { text } = await busy.start(${JSON.stringify(THREE_STUBBORN_JOBS)}).wait({ pattern: ${THREE_PIDS} });
    console.log(text + [idle, busy, await Terminal.launch('cat')].map(({ pid }) => '<' + pid + '>'));`;
  const host = spawn(process.execPath, ['--input-type=module', '-e', source], {
    cwd: ROOT,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const pids = pidsIn(String(await once(host.stdout, 'data')));
  assert.equal(pids.filter(isAlive).length, 6);
  host.kill('SIGKILL');
  const killedAt = performance.now();
  while (pids.some(isAlive) || readdirSync(tmpdir()).length > 0) {
    assert.ok(performance.now() - killedAt < 30_000, `Still there: ${pids.filter(isAlive)} ${readdirSync(tmpdir())}`);
    await delay(20);
  }
  return `all gone after ${Math.round(performance.now() - killedAt)} ms`;
}

export function shellKilled({ short }) {
  return leavingNothing(async () => {
    const shell = await openBash();
    for (let round = 0; round < (short ? 30 : 300); round++) {
      const { pid } = shell;
      const command = shell.run('seq 5000; sleep .05');
      await jitter(6);
      process.kill(pid, 'SIGKILL');
      const { signal, shellExited, text } = await command;
      // A command that had not started yet runs in the next shell.
      assert.ok(shellExited ? signal === 'SIGKILL' : text.endsWith('\n5000\n'));
      await assertUsable(shell);
    }
    await shell.close();
  });
}

export function racingTheExit({ short }) {
  const race = (actions) =>
    Promise.all(
      actions.map(async (action) => {
        await jitter(8);
        try {
          await action();
        } catch (error) {
          assert.ok(error instanceof PtyrxError, error);
        }
      }),
    );
  return leavingNothing(async () => {
    for (let round = 0; round < (short ? 30 : 500); round++) {
      const shell = await openBash();
      const command = shell.run('echo bye; exit 3');
      await race([
        () => command,
        () => command.wait(),
        () => command.write('x'.repeat(10_000)),
        () => command.interrupt(),
        () => shell.resize(40 + (round % 50), 10),
        () => shell.run('true'),
        () => shell.screen.text(),
        () => shell.close(),
        () => shell.close(),
      ]);
      const terminal = await Terminal.launch('echo', ['bye']);
      await race([
        () => terminal.type('x'.repeat(10_000)),
        () => terminal.resize(30, 5),
        () => terminal.waitForText('never'),
        () => terminal.waitForIdle(),
        () => terminal.close(),
        () => terminal.close(),
      ]);
    }
  });
}

export function throwingListeners() {
  return leavingNothing(async () => {
    const shell = await openBash();
    const errors = [];
    const fail = () => assert.fail('thrown on purpose');
    const command = shell.run('echo one').on('line', fail);
    command.on('completed', async () => fail()).on('error', (error) => errors.push(error.message));
    assert.equal((await command).text, 'one\n');
    await assertUsable(shell);
    assert.deepEqual(errors, ['thrown on purpose', 'thrown on purpose']);
    await shell.close();
  });
}

export function badProtocolClient({ short }) {
  return leavingNothing(async () => {
    const server = createServer().listen(join(tmpdir(), 'socket'));
    const client = connect(server.address()).on('error', () => {});
    const [connection] = await once(server, 'connection');
    const served = serveProtocol(connection, spawnPty('yes', ['ring\x07']));
    const before = await settledMemory();

    const megabyte = Buffer.alloc(1e6, 'x');
    const seen = new Promise((resolve) => client.on('data', (bytes) => bytes.includes('*error:') && resolve()));
    for (let count = 0; count < (short ? 100 : 500); count++) if (!client.write(megabyte)) await once(client, 'drain');
    await seen;
    // Its replies would be 9 GB.
    client.pause().write(`\0${'capture:all\0'.repeat(100_000)}`);
    await delay(short ? 1000 : 5000);
    const growth = (await settledMemory()).heap - before.heap;
    assert.ok(growth < 30, `The heap grew by ${growth} MB`);

    client.destroy();
    await served;
    await once(server.close(), 'close');
    return `the heap grew by ${Math.round(growth)} MB`;
  });
}

/** Opens a shell with each number of free descriptors, from none up to enough. */
export function noDescriptors() {
  return leavingNothing(async () => {
    assert.equal(spawnSync('prlimit', ['--pid', String(process.pid), '--nofile=256']).status, 0);
    for (let free = 0; free < 50; free++) {
      const hoard = [];
      while (attempt(() => hoard.push(openSync('/dev/null', 'r'))));
      for (const fd of hoard.splice(0, free)) closeSync(fd);
      const shell = await openBash().catch((error) => assert.ok(error instanceof PtyrxError, error));
      if (shell) await assertUsable(shell).finally(() => shell.close());
      for (const fd of hoard) closeSync(fd);
      if (shell) return `typed errors below ${free} free descriptors`;
    }
    assert.fail('No shell could be opened');
  });
}

/** In a mount namespace of its own, with a pty file system that holds two. */
export function noPtys() {
  const mount =
    'mount -t devpts -o newinstance,ptmxmode=666,max=2 devpts /dev/pts && mount --bind /dev/pts/ptmx /dev/ptmx';
  const confined = (...command) =>
    spawnSync('unshare', ['--map-root-user', '--mount', 'sh', '-c', `${mount} && exec "$@"`, 'sh', ...command], {
      cwd: ROOT,
    });
  if (confined('true').status !== 0) return 'skipped: this system allows no private mount namespace';
  const source = `
    import assert from 'node:assert/strict';
    import { assertUsable, leavingNothing, openBash } from './bench/soak/probes.js';
    await leavingNothing(async () => {
      const shells = [await openBash(), await openBash()];
      await assert.rejects(openBash(), { name: 'SpawnError', code: 'NO_RESOURCES' });
      await shells.pop().close();
      shells.push(await openBash());
      for (const shell of shells) await assertUsable(shell).finally(() => shell.close());
    });`;
  const { status, stderr } = confined(process.execPath, '--input-type=module', '-e', source);
  assert.equal(status, 0, String(stderr));
}

export function unwritableTemporary() {
  return leavingNothing(async () => {
    // Not even root can write in these.
    for (const folder of ['/proc', '/dev/null', join(tmpdir(), 'missing')]) {
      process.env.TMPDIR = folder;
      await assert.rejects(openBash(), { name: 'FileError', message: /Set TMPDIR/ });
    }
  });
}
