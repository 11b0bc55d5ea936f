import fs from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Shell } from 'ptyrx';
import { runBeside } from '../../../drivers/shell/local/local-script.js';
import { JobStore } from '../../../src/shell/detached/job-store.js';
import { busyboxHost } from '../../helpers/busybox-host.js';
import { needing, onLinux } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { scratchFolder } from '../../helpers/system.js';

async function open(t, name = 'bash') {
  const { shell, home } = await openShell(t, name, { env: { XDG_STATE_HOME: undefined } });
  const later = async () => (await openShell(t, 'bash', { env: { HOME: home, XDG_STATE_HOME: undefined } })).shell;
  return { shell, home, later, store: join(home, '.local/state/ptyrx-jobs') };
}

function storeSample(store, id, files) {
  fs.mkdirSync(join(store, `${id}`), { recursive: true });
  const sample = { version: '1\n', command: '"make\\nall"\n', process: '1\nan-earlier-boot\n7\n', 'out.0': 'built\n' };
  for (const [name, text] of Object.entries({ ...sample, ...files }))
    fs.writeFileSync(join(store, `${id}`, name), text);
}

function isRunning(pid) {
  return fs.existsSync(`/proc/${pid}`) && !/\) Z/.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
}

const POSIX = ['V=s3cret; alias greet="echo hi"; mkdir sub', 'greet $V $E "${PWD##*/}"; (: </dev/tty) 2>&- || exit 3'];
const STATES = {
  bash: ['V=s3cret; f() { echo "$@"; }; alias greet="f hi"; mkdir sub', POSIX[1]],
  zsh: POSIX,
  dash: POSIX,
  ash: POSIX,
  'fish 4': ['set V s3cret; function greet; echo hi $argv; end; mkdir sub', 'greet $V $E (basename $PWD); exit 3'],
  pwsh: ['$V = "s3cret"; function greet { "hi $args" }; mkdir sub', 'greet $V $env:E (Split-Path -Leaf $PWD); exit 3'],
};
for (const [name, [setUp, text]] of Object.entries(STATES)) {
  needing(name)(`a detached job has the state of ${name}${name === 'bash' ? '' : ' (slow)'}`, async (t) => {
    const { shell, store } = await open(t, name);
    await shell.run(setUp);
    const job = await shell.detach(text, { cwd: 'sub', env: { E: "it's" } });
    t.like(await job.result, { text: "hi s3cret it's sub\n", exitCode: 3 });
    for (const file of fs.readdirSync(join(store, `${job.id}`))) {
      const path = join(store, `${job.id}`, file);
      t.is(fs.statSync(path).mode & 0o77, 0);
      if (file !== 'out.0') t.notRegex(fs.readFileSync(path, 'utf8'), /s3cret|it's/);
    }
  });
}

onLinux('bash')('a job outlives its shell, and a later one follows it and interrupts its children', async (t) => {
  const { shell, later } = await open(t);
  const job = await shell.detach('setsid sleep 60 & echo "child $!"; sleep 60; echo RAN');
  t.false(job.type('x'));
  await shell.close();
  await t.throwsAsync(job.result, { code: 'CLOSED', message: /reattach/ });
  const next = await later();
  t.deepEqual(await next.detachedJobs(), [{ id: job.id, commandLine: job.commandLine, exitCode: undefined }]);
  next.start('sleep 60');
  const [again, lines] = [await next.reattach(job.id), []];
  again.on('line', (line) => lines.push(line));
  const child = (await again.wait({ pattern: /child \d+\n?/ })).text.match(/\d+/)[0];
  t.like(await again.interrupt(), { exitCode: 130, stoppedBy: 'interrupt', text: `child ${child}\n` });
  t.deepEqual(lines, [`child ${child}\n`]);
  t.false(isRunning(child));
});

onLinux('bash')('stored jobs open, and those that left no exit code say why', async (t) => {
  const { shell, store, home } = await open(t);
  const boot = fs.readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
  const resultOf = async (id) => (await shell.reattach(id)).result;
  storeSample(store, 1e9, { exit: '2 5\n', 'out.100': 'end\n' });
  storeSample(store, 1e9 + 1, {});
  storeSample(store, 1e9 + 2, { process: `${process.pid}\n${boot}7\n` });
  storeSample(store, 1e9 + 3, { version: '2\n' });
  storeSample(store, 1e9 + 4, { exit: '0 1\n' });
  for (const file of fs.readdirSync(`${store}/1000000004`)) fs.utimesSync(`${store}/1000000004/${file}`, 1, 1);
  const text = 'built\n\n[94 bytes omitted]\nend\n';
  t.like(await resultOf(1e9), { exitCode: 2, durationMs: 5000, omittedBytes: 94, text });
  t.like(await resultOf(1e9 + 1), { exitCode: 137, lost: 'restarted' });
  t.like(await resultOf(1e9 + 2), { exitCode: 137, lost: 'killed' });
  t.like(await (await shell.detach('kill -KILL 0')).result, { exitCode: 137, lost: 'killed' });
  await t.throwsAsync(resultOf(1e9 + 3), { message: /version 2.*Upgrade/ });
  await t.throwsAsync(resultOf(1e9 + 4), { code: 'NO_JOB' });
  await t.throwsAsync(shell.detach('true', { cwd: 'absent' }), { message: /folder/ });
  fs.renameSync(store, join(home, 'elsewhere'));
  fs.symlinkSync(join(home, 'elsewhere'), store);
  await t.throwsAsync(resultOf(1e9), { code: 'NO_JOB' });
});

needing('bash')("a job's files are bounded, and keep the start and the end (slow)", async (t) => {
  const { shell, store } = await open(t);
  const { id } = await shell.detach('echo first; head -c 70000000 /dev/zero; echo last');
  await shell.run(`until [ -f "${store}/${id}/exit" ]; do sleep 0.05; done`);
  t.is((await shell.run(`cd "${store}/${id}"; ls out.* | wc -l | tr -d ' '; head -n 1 out.0`)).text, '4\nfirst\n');
  t.is((await shell.run('cat $(ls out.* | sort -t. -k2n) | tail -c 5')).text, 'last\n');
});

onLinux('busybox', 'bwrap')('a job needs only busybox, and a place to write (slow)', async (t) => {
  const shell = await Shell.open({ via: busyboxHost(t), cwd: '/work' });
  t.teardown(() => shell.close());
  await t.throwsAsync(shell.detach('true'), { message: /can be written neither/ });
  await shell.run('export HOME=/work; V=kept');
  const job = await shell.detach('echo $V; sleep 60');
  await job.wait({ pattern: 'kept' });
  t.like(await shell.run('echo free'), { text: 'free\n', meanwhile: '' });
  t.like(await job.interrupt(), { text: 'kept\n', exitCode: 130 });
});

test('a job whose command arrives in part is refused', async (t) => {
  const run = runBeside({ XDG_STATE_HOME: scratchFolder(t) });
  const store = new JobStore((script, args, stdin) => run(script, args, stdin?.slice(0, -6)));
  await t.throwsAsync(store.start('true', ['/', 'sh'], 'true'), { message: /did not arrive whole/ });
});
