import { Duplex } from 'node:stream';
import test from 'ava';
import { Shell, spawnPty } from 'ptyrx';
import { createTools } from '../../../src/agent/tools/index.js';
import { onLinux, pathOf } from '../../helpers/programs.js';
import { checkSteps, openShell } from '../../helpers/shells.js';

/** Like an SDK: it connects and resizes in its own time, and stops reading when nobody takes its output. */
function streamVia(streams = [], encoding = undefined) {
  return async ({ argv, cols, rows }) => {
    const pty = spawnPty(argv[0], argv.slice(1), { cols, rows });
    const stream = new Duplex({
      encoding,
      read: () => pty.resume(),
      write(bytes, _, done) {
        pty.write(bytes);
        setImmediate(done);
      },
      destroy: (error, done) => void pty.close().then(() => done(error)),
    });
    pty.data$.subscribe({ next: (bytes) => stream.push(bytes) || pty.pause(), complete: () => stream.push(null) });
    streams.push(stream);
    const resize = (cols, rows) => new Promise(setImmediate).then(() => pty.device.resize({ cols, rows }));
    return { stream, resize };
  };
}

onLinux('bash')('a stream of strings carries commands, sizes, keys, interrupts and exit codes', async (t) => {
  const streams = [];
  const opened = await openShell(t, 'bash', { via: streamVia(streams, 'utf8') });
  const { shell } = opened;
  shell.resize(100, 30);
  await checkSteps(t, opened, [{ run: 'V=é; stty size', text: '30 100\n' }]);
  const asking = shell.start(`read -r a; sh -c 'trap "exit 0" INT; echo "got $0"; sleep 60' "$a"; echo RAN`);
  t.like(await asking.wait(), { reason: 'input' });
  asking.type('ü\n');
  await asking.wait({ pattern: 'got ü' });
  t.notRegex((await asking.interrupt()).text, /RAN/);
  t.like(await shell.run('exit 3'), { exitCode: 3, shellExited: true });
  t.like(await shell.run('echo $V'), { text: 'é\n', shellRestarted: true, notCarried: undefined });
  await shell.close();
  t.true(streams.every(({ destroyed }) => destroyed));
});

onLinux('bash')('a stream that fails costs the shell, and says why (slow)', async (t) => {
  const streams = [];
  const { shell } = await openShell(t, 'bash', { via: streamVia(streams) });
  t.is((await shell.run('seq 100000; wc -c', { stdin: 'x'.repeat(100_000) })).text.length, 588_902);
  const running = shell.start('echo started; sleep 60');
  await running.wait({ pattern: 'started' });
  streams[0].destroy(new Error('the sandbox has expired'));
  const result = await running.result;
  t.like(result, { exitCode: 255, shellExited: true });
  t.regex(result.text, /the sandbox has expired/);
  t.like(await shell.run('echo again', { background: true }), { text: 'again\n' });

  const set = createTools({ via: streamVia() });
  t.teardown(() => set.close());
  t.regex((await set.tools.find(({ name }) => name === 'run').call({ command: 'echo $((6 * 7))' })).text, /42/);
});

test('a function that fails, gives something else or is late is an error of open', async (t) => {
  const refused = () => Promise.reject(new Error('no such sandbox'));
  await t.throwsAsync(Shell.open({ via: refused }), { code: 'START_FAILED', message: /no such sandbox/ });
  await t.throwsAsync(Shell.open({ via: () => new Duplex() }), { code: 'START_FAILED', message: /must give/ });
  await t.throwsAsync(Shell.open({ via: refused, carrier: {} }), { instanceOf: TypeError });
  let connect;
  const via = () =>
    new Promise((resolve) => {
      connect = resolve;
    });
  await t.throwsAsync(Shell.open({ via, startTimeoutMs: 50 }), { code: 'START_TIMEOUT' });
  const stream = new Duplex({ read() {} });
  connect({ stream, resize() {} });
  await new Promise((resolve) => stream.on('close', resolve));
});

test('a carrier that takes one string gets advice, and shows no variable', async (t) => {
  for (const carrier of [
    ['sh', '-c'],
    ['sh', '-c', 'eval "$0"; exit 1'],
    ['false', '-c'],
  ]) {
    const via = ['env', '-i', 'TOKEN=made-up', `PATH=${process.env.PATH}`, ...carrier];
    const { message } = await t.throwsAsync(Shell.open({ via }), { code: 'START_FAILED', message: /takes one string/ });
    t.notRegex(message, /made-up/);
  }
});

onLinux('bwrap')(
  'where each connection makes a sandbox, a job and a new shell say so, and nothing is moved (slow)',
  async (t) => {
    const via = [pathOf('bwrap'), ...'--ro-bind / / --dev /dev --proc /proc --tmpfs /mnt --unshare-pid'.split(' ')];
    const { shell } = await openShell(t, 'bash', { via });
    t.regex(String((await shell.run('true', { background: true })).notCarried), /another container, sandbox/);
    const running = shell.start('sleep 60');
    await t.throwsAsync(running.toBackground(), { code: 'BAD_COMMAND', message: /stays in the foreground/ });
    await running.interrupt();
    await shell.run('exit');
    t.regex(String((await shell.run('true')).notCarried), /another container, sandbox/);
  },
);
