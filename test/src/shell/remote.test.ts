import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { Shell } from 'ptyrx';
import { PTYRX } from '../../helpers/built.js';
import { needing, pathOf } from '../../helpers/programs.js';
import { checkSteps, openShell } from '../../helpers/shells.js';
import { freePort, startSshServer } from '../../helpers/ssh-server.js';
import { execute, fixture, isAlive } from '../../helpers/system.js';

let starting;
const server = () => {
  starting ??= startSshServer();
  return starting;
};
test.after.always(async () => (await starting)?.stop());

const withSsh = needing('ssh', 'sshd', 'ssh-keygen');
const overSsh = (title, body, options) =>
  withSsh(title, async (t) => body(t, await openShell(t, 'bash', { via: (await server()).via(), ...options })));
const ok = { run: 'echo ok', output: 'ok\r\n', exitCode: 0, shellExited: false };

for (const { name, shells, rc, steps } of fixture('shell.json')) {
  if (shells.includes('bash')) overSsh(`case: ${name}`, (t, opened) => checkSteps(t, opened, steps), { rcText: rc });
}

overSsh('a megabyte, control bytes and ssh escapes (slow)', (t, opened) =>
  checkSteps(t, opened, [
    { run: `printf %s '${'é!x\t'.repeat(210_000)}' | wc -c | tr -d ' '`, text: '1050000\n' },
    { run: "printf %s '\n~.\x03\x04\x10\x11\\x41' | od -An -tx1 | tr -d ' '", text: '0a7e2e030410115c783431\n' },
    { run: '', output: '', exitCode: 0 },
    ok,
  ]),
);

overSsh('typed input is not taken for an escape of ssh', async (t, { shell }) => {
  const command = shell.run('echo started; read; read -r a; read -r b; echo "got $a $b"');
  await command.wait({ pattern: 'started' });
  for (const piece of ['\n', '~', '~\n~', '.\n']) command.write(piece);
  t.regex((await command).text, /got ~~ ~\.\n/);
});

overSsh('a large command after set -a', (t, opened) =>
  checkSteps(t, opened, [
    { run: 'set -a', exitCode: 0 },
    { run: `printf %s ${'x'.repeat(140_000)} | wc -c | tr -d ' '`, text: '140000\n' },
    ok,
  ]),
);

overSsh('the screen shows no plumbing, and resize arrives', async (t, { shell }) => {
  await shell.run('echo one');
  t.regex(shell.screen.text(), /^\$ echo one\none\n\$?\n+$/);
  shell.resize(50, 12);
  t.is((await shell.run('until [[ $(stty size) == "12 50" ]]; do :; done')).exitCode, 0);
});

overSsh('waits and input, and what is left unread never runs', async (t, opened) => {
  const command = opened.shell.run(
    "read -p 'Name? ' x; printf '\\033[?1049h'; read; printf '\\033[?1049l'; echo \"hi $x\"",
  );
  t.deepEqual(await command.wait({ pattern: '? ' }), { reason: 'pattern', text: 'Name? ' });
  t.like(await command.wait(), { reason: 'input', certain: true });
  command.write('Ann\n');
  t.is((await command.wait()).reason, 'fullscreen');
  command.write('\ntouch ran\n\x04touch ran');
  t.regex((await command).text, /hi Ann\n/);
  await checkSteps(t, opened, [ok]);
  t.false(existsSync(join(opened.home, 'ran')));
});

overSsh('an interrupt travels as Ctrl-C, at any moment (slow)', async (t, opened) => {
  const { shell } = opened;
  const { pid } = shell;
  const command = shell.run('echo started; sleep 600');
  await command.wait({ pattern: 'started' });
  t.like(await command.interrupt(), { signal: 'SIGINT', shellExited: false });
  for (let round = 0; round < 30; round++) {
    t.false((await shell.run(round % 2 ? 'sleep 600' : 'sleep .001', { timeoutMs: round % 3 })).shellExited);
    await checkSteps(t, opened, [ok]);
  }
  t.is(shell.pid, pid);
});

overSsh('a job that ignores Ctrl-C costs the connection', async (t, opened) => {
  const command = opened.shell.run(`sh -c 'trap "" INT; echo started; exec cat'`);
  await command.wait({ pattern: 'started' });
  t.like(await command.interrupt(), { shellExited: true, stoppedBy: 'interrupt' });
  await checkSteps(t, opened, [ok]);
});

overSsh(
  'a lost connection gives 255, the command does not run twice, and the next connects again',
  async (t, opened) => {
    await opened.shell.run(`mkdir sub; cd sub; export KEPT="it's"`);
    // The far shell's parent is the process that our sshd has forked for this connection.
    const sshd = Number((await opened.shell.run('echo $PPID')).text);
    t.regex((await execute('ps', ['-o', 'args=', '-p', String(sshd)])).stdout, /sshd.*@(pts|tty)/);
    const command = opened.shell.run('echo ran >>log; echo started; cat');
    await command.wait({ pattern: 'started' });
    process.kill(sshd, 'SIGKILL');
    t.like(await command, { exitCode: 255, signal: undefined, shellExited: true });
    await checkSteps(t, opened, [{ run: 'echo $KEPT', text: "it's\n", cwd: '~/sub' }]);
    t.is(readFileSync(join(opened.home, 'sub/log'), 'utf8'), 'ran\n');
    await opened.shell.close();
    t.false(await isAlive(opened.shell.pid));
  },
);

withSsh('failing to connect, or a login prompt, is a typed error with the screen', async (t) => {
  const { via } = await server();
  const open = (options, ...settings) => Shell.open({ via: via(...settings), startTimeoutMs: 60_000, ...options });
  await t.throwsAsync(open({}, `Port=${await freePort()}`), { code: 'START_FAILED', message: /code 255.*refused/s });
  await t.throwsAsync(open({}, 'User=no-such-user'), { code: 'LOGIN_PROMPT', message: /password:/i });
  await t.throwsAsync(open({}, 'StrictHostKeyChecking=ask'), { code: 'LOGIN_PROMPT', message: /continue connecting/ });
  await t.throwsAsync(open({ cwd: '/no/such/folder' }), {
    code: 'START_FAILED',
    message: /^(?!.*__ptyrx).*cd: \/no\/such\/folder/s,
  });
  await t.throwsAsync(open({ shell: 'zsh' }), { code: 'UNSUPPORTED_SHELL' });
});

test.serial('a carrier that passes its arguments on unsplit, as docker does', async (t) => {
  await checkSteps(
    t,
    await openShell(t, 'bash', {
      via: ['env', '-i', `PATH=${dirname(pathOf('bash'))}:/usr/bin:/bin`],
      env: { A: "a 'b'" },
    }),
    [{ run: 'echo "$A"', text: "a 'b'\n", cwd: '~' }],
  );
});

withSsh('ptyrx run takes the same setting', async (t) => {
  const { stdout } = await execute(PTYRX, [
    'run',
    '--via',
    (await server()).via().join(' '),
    'echo ${SSH_CONNECTION%% *}',
  ]);
  t.is(stdout, '127.0.0.1\n');
});

for (const [title, last] of [
  ['idle', 'true'],
  ['busy', 'echo started; sleep 600'],
]) {
  overSsh(`close ends far jobs that ignore the hang-up, while the shell is ${title}`, async (t, { shell }) => {
    const pids = (await shell.run("trap '' HUP TERM; sleep 600 & echo $$ $!")).text.match(/(\d+) (\d+)\n$/).slice(1);
    await shell.run(last).wait({ pattern: 'started' });
    t.deepEqual(await Promise.all(pids.map(isAlive)), [true, true]);
    await shell.close();
    t.deepEqual(await Promise.all(pids.map(isAlive)), [false, false]);
  });
}
