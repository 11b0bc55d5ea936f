import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Shell } from 'ptyrx';
import { openShell } from '../../helpers/shells.js';

function holdUpTheHost(ms) {
  return new Promise((done) =>
    setImmediate(() => done(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms))),
  );
}

for (const [what, via] of [['shell'], ['carrier', ['env']]]) {
  test(`a command that a stopped ${what} never starts can be aborted, and the next says that its shell is new`, async (t) => {
    const { shell } = await openShell(t, 'bash', { via });
    process.kill(shell.pid, 'SIGSTOP');
    const controller = new AbortController();
    const command = shell.run('true', { signal: controller.signal });
    controller.abort();
    t.like(await command, { stoppedBy: 'abort', shellExited: true });
    t.like(await shell.run('echo ok'), { text: 'ok\n', shellRestarted: true });
    t.like(await shell.run('true'), { shellRestarted: false });
  });
}

test('a command that ends, in a shell that then never goes idle, has its own result', async (t) => {
  const { shell } = await openShell(t, 'bash', { startTimeoutMs: 4000 });
  const result = await shell.run('__ptyrx_save_state() { sleep 600; }; echo done; (exit 7)');
  t.like(result, { text: 'done\n', exitCode: 7, shellExited: true, stoppedBy: undefined });
});

test('a shell that drops every command is given up', async (t) => {
  const { shell, home } = await openShell(t);
  await shell.run(
    '__ptyrx_receive() { __ptyrx_mark "P;Idle=0" "P;Ready=$((++__ptyrx_ticket))"; __ptyrx_await; __ptyrx_receive; }',
  );
  await t.throwsAsync(shell.run('touch ran').result, { code: 'START_FAILED', message: /not run/ });
  t.like(await shell.run('true'), { exitCode: 0, shellRestarted: true });
  t.false(existsSync(join(home, 'ran')));
});

test.serial('a host that was held up reads what has come before it declares a timeout', async (t) => {
  const { shell } = await openShell(t);
  const command = shell.run('echo go; read', { timeoutMs: 1000 });
  await command.wait({ pattern: 'go' });
  const waiting = command.wait({ timeoutMs: 500, until: [] });
  command.write('\n');
  await holdUpTheHost(1200);
  t.deepEqual([(await waiting).reason, (await command).stoppedBy], ['completed', undefined]);
});

test.serial('text is bounded as output is', async (t) => {
  const { shell } = await openShell(t, 'bash', { cols: 1000, maxOutputBytes: 100_000 });
  const command = shell.run(`yes $'\\e[998Cx' | head -n 5000`);
  const { text, omittedBytes } = await command;
  t.is(omittedBytes, 0);
  for (const one of [text, (await command.wait()).text]) {
    t.true(one.length < 130_000 && one.endsWith(' x\n'));
    t.regex(one, /\n\[\d+ bytes omitted\]\n/);
  }
});

test.serial("a fast loop does not lift a slow one's hold", async (t) => {
  const { shell } = await openShell(t, 'bash', { maxOutputBytes: 1000 });
  const command = shell.run(`yes ${'x'.repeat(99)} | head -c 12000000`);
  const slow = command[Symbol.asyncIterator]();
  await slow.next();
  const fast = command[Symbol.asyncIterator]();
  for (let seen = 0; seen < 8e6; ) seen += (await fast.next()).value.length;
  const rest = (async () => {
    for await (const _ of fast);
  })();
  t.is((await command.wait({ timeoutMs: 1000, until: [] })).reason, 'timeout');
  await slow.return();
  await rest;
  t.like(await command, { exitCode: 0 });
});

test.serial('a host that was held up shows the login prompt that it has only just read', async (t) => {
  const opening = Shell.open({ via: ['sh', '-c', 'printf "Continue? "; read answer'] });
  await holdUpTheHost(300);
  await t.throwsAsync(opening, { code: 'LOGIN_PROMPT', message: /Continue\?/ });
});
