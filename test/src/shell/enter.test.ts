import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { commands, fromRecording } from 'ptyrx';
import { lastValueFrom, toArray } from 'rxjs';
import { needing, pathOf, UNIX_SHELLS } from '../../helpers/programs.js';
import { checkSteps, openShell } from '../../helpers/shells.js';
import { startSshServer } from '../../helpers/ssh-server.js';
import { isAlive, scratchFolder } from '../../helpers/system.js';

let starting;
test.after.always(async () => (await starting)?.stop());
async function ssh() {
  starting ??= startSshServer();
  return (await starting).via().join(' ');
}
const withSsh = needing('ssh', 'sshd', 'ssh-keygen');
const asRoot = process.getuid() === 0 && process.platform === 'linux' ? test.serial : test.serial.skip;

async function enter(shell, text) {
  const command = shell.start(text);
  return { command, inner: await command.enter() };
}
const textOf = async (shell, text) => (await shell.run(text)).text.trim();
const EXACT = [
  { run: 'V=kept; cd /usr; printf "a\\nb"; (exit 5)', text: 'a\nb', exitCode: 5, cwd: '/usr' },
  { run: 'echo "$V" \'#!;&|<>()`\\\'', text: 'kept #!;&|<>()`\\\n', exitCode: 0 },
];

for (const name of ['sh', ...UNIX_SHELLS]) {
  needing(name)(`${name} is entered, with its cwd and variables, and left`, async (t) => {
    const { shell, home } = await openShell(t);
    const flag = name === 'zsh' ? '-f' : '-i';
    const { command, inner } = await enter(shell, `INNER=yes ${pathOf(name)} ${flag}; echo after $?`);
    t.is(await textOf(inner, 'echo $INNER $PWD'), `yes ${home}`);
    await checkSteps(t, { shell: inner, home }, EXACT);
    await inner.close();
    const { text, output } = await command.result;
    t.regex(text, /(^|\n)after 0\n$/);
    t.notRegex(output, /_ptyrx|stty|kept/);
    t.notRegex(shell.screen.text({ scrollback: true }), /_ptyrx|stty/);
    t.is(await textOf(shell, 'echo "[$INNER$V]"'), '[]');
  });
}

for (const name of ['zsh', 'fish 4', 'pwsh']) {
  needing(name)(`a command of ${name} is entered`, async (t) => {
    const { shell, home } = await openShell(t, name);
    const { command, inner } = await enter(shell, 'sh -i');
    await checkSteps(t, { shell: inner, home }, EXACT);
    t.like(await inner.run('exit 3'), { exitCode: 3, shellExited: true });
    t.is((await command.result).exitCode, 3);
    t.is(await textOf(shell, 'echo ok'), 'ok');
  });
}

withSsh('through ssh, and two levels deep, where no level can forge the marks of another', async (t) => {
  const { shell, home } = await openShell(t);
  const first = await enter(shell, await ssh());
  t.regex(await textOf(first.inner, 'echo $SSH_CONNECTION'), /^127\.0\.0\.1/);
  const nonce = await textOf(first.inner, 'echo $__ptyrx_nonce | cksum');
  const second = await enter(first.inner, 'LEVEL=2 sh -i');
  t.not(await textOf(second.inner, 'echo $__ptyrx_nonce | cksum'), nonce);
  await checkSteps(t, { shell: second.inner, home }, [
    ...EXACT,
    { run: String.raw`printf '\033]633;D;0\a\033]633;P;Left=0\a'; echo $LEVEL; false`, text: '2\n', exitCode: 1 },
  ]);
  t.is((await second.inner.run('cat', { stdin: '~.\n\x03\0é' })).output, '~.\r\n\x03\0é');
  await second.inner.close();
  t.is((await second.command.result).exitCode, 0);
  t.is(await textOf(first.inner, 'echo "[$LEVEL]"'), '[]');
  await first.inner.close();
  t.true(first.command.isDone);
  t.like(await first.command.result, { exitCode: 0, shellExited: false });
});

withSsh('closing a shell closes the one that it has entered, and ends their commands and jobs', async (t) => {
  const { shell } = await openShell(t);
  const first = await enter(shell, await ssh());
  const second = await enter(first.inner, 'sh -i');
  const job = (await textOf(second.inner, "(trap '' HUP; exec sleep 600) & echo $!")).split('\n').at(-1);
  const busy = second.inner.run('echo started; sleep 600');
  await busy.wait({ pattern: 'started' });
  await first.inner.close();
  t.is((await busy).exitCode, 130);
  t.false(await isAlive(job));
  t.is((await first.command.result).exitCode, 0);
});

withSsh('a lost connection ends the inner command, and the next runs nowhere', async (t) => {
  const { shell, home } = await openShell(t);
  const { command, inner } = await enter(shell, `sh -c 'echo $$ > pid; exec "$@"' - ${await ssh()}`);
  const busy = inner.run('echo started; sleep 600');
  await busy.wait({ pattern: 'started' });
  process.kill(Number(readFileSync(join(home, 'pid'), 'utf8')), 'SIGKILL');
  t.like(await busy, { shellExited: true, exitCode: 137 });
  t.is((await command.result).exitCode, 137);
  await t.throwsAsync(inner.run('true').result, { code: 'CLOSED', message: /entered shell has ended/ });
});

withSsh('a shell that takes the place of a lost one runs none of its commands (slow)', async (t) => {
  const { shell, home } = await openShell(t, 'bash', { startTimeoutMs: 5000 });
  const { inner } = await enter(shell, `sh -c 'echo $$ > pid; exec "$@"' - ${await ssh()}; PS1='next> ' sh -i`);
  process.kill(Number(readFileSync(join(home, 'pid'), 'utf8')), 'SIGKILL');
  while (!inner.screen.text().includes('next> ')) await new Promise(setImmediate);
  await inner.run('touch ran; touch ran').catch(() => {});
  t.false(existsSync(join(home, 'ran')));
});

withSsh('a password prompt behind ssh is sent nothing', async (t) => {
  const { shell } = await openShell(t);
  const script = `'read -sp "Passwort: " word; echo "[$word]"; exec sh -i'`;
  const command = shell.start(`${await ssh()} ${script}`);
  await t.throwsAsync(command.enter(), { code: 'LOGIN_PROMPT' });
  command.type('sesame\n');
  await (await command.enter()).close();
  t.regex((await command.result).text, /\[sesame\]/);
});

for (const flags of ['', '--pty']) {
  asRoot(`through su ${flags}, which needs root`, async (t) => {
    const { shell, home } = await openShell(t);
    const { command, inner } = await enter(shell, `cd /; su ${flags} -s /bin/sh nobody`);
    t.is(await textOf(inner, 'id -un'), 'nobody');
    await checkSteps(t, { shell: inner, home }, EXACT);
    const question = inner.run('read -sp "Secret? " word; echo "${#word}"');
    t.like(await question.wait(), { reason: 'password', certain: true });
    question.type('abc\n');
    t.is((await question).text, 'Secret? 3\n');
    await inner.close();
    t.is((await command.result).exitCode, 0);
    t.is(await textOf(shell, 'id -un'), 'root');
  });
}

test.serial('nothing is sent at a password prompt or on the alternate screen', async (t) => {
  const { shell } = await openShell(t);
  for (const [text, code] of [
    ['read -s word', 'LOGIN_PROMPT'],
    ['read -s -n 200 -p "Password for me " word', 'LOGIN_PROMPT'],
    [String.raw`printf '\033[?1049h'; read word; printf '\033[?1049l'`, 'START_FAILED'],
  ]) {
    const command = shell.start(text);
    await t.throwsAsync(command.enter(), { code, message: /nothing was sent/ });
    command.type('mine\n');
    await command.result;
    t.is(await textOf(shell, 'echo "$word"'), 'mine');
  }
});

test.serial('a program that is no shell gets one line, and goes on', async (t) => {
  const { shell, home } = await openShell(t, 'bash', { startTimeoutMs: 3000 });
  const command = shell.start('tee got');
  await t.throwsAsync(command.enter(), { code: 'START_TIMEOUT', message: /no shell has answered/ });
  command.type('mine\n');
  command.press('Ctrl+D');
  t.is((await command.result).exitCode, 0);
  t.regex(readFileSync(join(home, 'got'), 'utf8'), /^.+\nmine\n$/);
});

test.serial('a shell without bash says so at once, and stays', async (t) => {
  const { shell } = await openShell(t);
  const command = shell.start(`PATH=/nowhere ${pathOf('sh')} -i`);
  await t.throwsAsync(command.enter(), { code: 'START_FAILED', message: /Install bash/ });
  command.type('exit 4\n');
  t.is((await command.result).exitCode, 4);
  await t.throwsAsync(command.enter(), { code: 'CLOSED', message: /has ended/ });
});

test.serial('what was half typed does not run, and the outer command takes no input', async (t) => {
  const { shell, home } = await openShell(t);
  const command = shell.start('sh -i');
  command.type('touch half');
  const inner = await command.enter();
  t.false(command.type('touch typed\n'));
  await t.throwsAsync(command.enter(), { message: /entered already/ });
  t.throws(() => inner.start('true', { background: true }), { code: 'BAD_COMMAND' });
  t.is((await command.wait({ timeoutMs: 200 })).reason, 'timeout');
  t.is(await textOf(inner, `ls ${JSON.stringify(home)}`), '');
});

test.serial("close ends the inner shell's jobs, and spares the outer's", async (t) => {
  const { shell } = await openShell(t);
  const startJob = async (where) => (await textOf(where, "(trap '' HUP; exec sleep 600) & echo $!")).split('\n').at(-1);
  const outerJob = await startJob(shell);
  const { inner } = await enter(shell, 'sh -i');
  const innerJob = await startJob(inner);
  await inner.close();
  t.deepEqual([await isAlive(outerJob), await isAlive(innerJob)], [true, false]);
});

test.serial('an inner job that ignores Ctrl-C is ended by force, and the shell stays (slow)', async (t) => {
  const { shell } = await openShell(t);
  const { inner } = await enter(shell, 'sh -i');
  const stubborn = inner.run(`sh -c 'trap "" INT; echo started; exec sleep 600'; echo rest`);
  await stubborn.wait({ pattern: 'started' });
  const result = await stubborn.interrupt();
  t.like(result, { signal: 'SIGTERM', shellExited: false });
  t.notRegex(result.text, /rest/);
  t.is(await textOf(inner, 'echo ok'), 'ok');
});

test.serial('an inner shell outlives being stopped for a moment, as it is while its job is forced', async (t) => {
  const { inner } = await enter((await openShell(t)).shell, 'sh -i');
  const resume = 'until ps -o state= -p $$ | grep -q T; do :; done; kill -CONT $$';
  t.like(await inner.run(`( (${resume}) & ); kill -STOP $$`), { exitCode: 0, shellExited: false });
  t.is(await textOf(inner, 'echo ok'), 'ok');
});

for (const [text, exitCode] of [
  ['exec sh -c "exit 6"', 6],
  ['kill -KILL $$', 137],
]) {
  test.serial(`the inner shell's end is known while the outer command goes on: ${text}`, async (t) => {
    const { shell } = await openShell(t);
    const { command, inner } = await enter(shell, 'sh -i; read -p "Outer? " word; echo "[$word]"');
    t.like(await inner.run(text), { exitCode, shellExited: true });
    command.type('mine\n');
    t.regex((await command.result).text, /Outer\? mine\n\[mine\]\n$/);
  });
}

test.serial('interrupting the outer command ends the inner shell (slow)', async (t) => {
  const { shell } = await openShell(t);
  const { command, inner } = await enter(shell, 'sh -i');
  t.like(await command.interrupt(), { stoppedBy: 'interrupt', shellExited: false });
  await t.throwsAsync(inner.run('true').result, { code: 'CLOSED' });
  t.is(await textOf(shell, 'echo ok'), 'ok');
});

test.serial('a background job and a command with via are entered, and a resize arrives', async (t) => {
  const { shell } = await openShell(t, 'bash', { via: ['env'] });
  const job = await shell.start('WHO=job sh -i', { background: true }).enter();
  const { inner } = await enter(shell, 'WHO=via sh -i');
  inner.resize(50, 12);
  t.deepEqual(shell.size, { cols: 50, rows: 12 });
  t.is(await textOf(job, 'echo $WHO'), 'job');
  t.is(await textOf(inner, 'echo $WHO $(stty size)'), 'via 12 50');
});

test.serial('a recording has the inner commands, and none of the way in', async (t) => {
  const record = join(scratchFolder(t), 'shell.cast');
  const { shell } = await openShell(t, 'bash', { record });
  const { inner } = await enter(shell, 'sh -i');
  await inner.run('(exit 2)');
  await inner.close();
  await shell.run('false');
  await shell.close();
  const found = await lastValueFrom(fromRecording(record).pipe(commands(), toArray()));
  t.deepEqual(
    found.map(({ commandLine, exitCode }) => [commandLine, exitCode]),
    [
      ['sh -i', undefined],
      ['(exit 2)', 2],
      ['false', 1],
    ],
  );
  t.notRegex(readFileSync(record, 'utf8').replaceAll('ptyrx\\\\x20test', ''), /ptyrx|stty|Step=/);
});
