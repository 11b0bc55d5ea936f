import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { needing } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { startSshServer } from '../../helpers/ssh-server.js';
import { isAlive } from '../../helpers/system.js';

const background = true;
const SERVER = `sh -c 'echo "pid $$."; exec sleep 60'`;
const pidOf = async (job) => /pid (\d+)/.exec((await job.wait({ pattern: /pid \d+\./ })).text)[1];

async function checkJob(t, { shell }, setUp) {
  await shell.run(setUp);
  const busy = shell.start('sleep 60');
  const job = shell.start(`sh -c 'echo "$PWD $A [$GONE]"; read x; echo "got $x"; exit 3'`, { background });
  await job.wait({ pattern: ']\n' });
  job.write('it\n');
  t.like(await job.result, { text: "/usr a 'b []\nit\ngot it\n", exitCode: 3, shellRestarted: false });
  t.false(busy.isDone);

  const server = shell.start(SERVER, { background });
  await pidOf(server);
  await shell.close();
  t.true(server.isDone);
}

const SET_UP = {
  bash: `cd /usr; export A="a 'b"; unset GONE`,
  dash: `cd /usr; export A="a 'b"; unset GONE`,
  ash: `cd /usr; export A="a 'b"; unset GONE`,
  zsh: `cd /usr; export A="a 'b"; unset GONE`,
  'fish 3': `cd /usr; set -gx A "a 'b"; set -e GONE`,
  'fish 4': `cd /usr; set -gx A "a 'b"; set -e GONE`,
  pwsh: `cd /usr; $env:A = "a 'b"; $env:GONE = $null`,
};
const env = { GONE: 'still here' };
for (const [name, setUp] of Object.entries(SET_UP)) {
  needing(name)(
    `${name}: a job has the cwd and the exports, and its own input${name === 'pwsh' ? ' (slow)' : ''}`,
    async (t) => checkJob(t, await openShell(t, name, { env }), setUp),
  );
}

needing(
  'ssh',
  'sshd',
  'ssh-keygen',
)('with via, a job has a connection of its own (slow)', async (t) => {
  const server = await startSshServer();
  t.teardown(() => server.stop());
  await checkJob(t, await openShell(t, 'bash', { env, via: server.via() }), SET_UP.bash);
});

test('a job leaves the shell as it was, and keeps its own screen', async (t) => {
  const { shell, home } = await openShell(t);
  const job = shell.run('cd /usr; export B=1; echo "own $((6 * 7))"; exit 4', { background });
  t.like(await job, { exitCode: 4, shellExited: false });
  const front = shell.run('echo "[$B]"');
  t.like(await front, { text: '[]\n', cwd: home, shellRestarted: false });
  t.regex(job.screen.text(), /^own 42$/m);
  t.notRegex(shell.screen.text(), /own/);
  t.is(front.screen.text(), shell.screen.text());
});

test('nothing of a job is left when its result comes', async (t) => {
  const { shell } = await openShell(t);
  // These stay until SIGKILL, half a second after the hang-up.
  const { text } = await shell.run(`trap '' HUP; sleep 60 & echo "pids $$ $!"`, { background });
  for (const pid of /pids (\d+) (\d+)/.exec(text).slice(1)) t.false(await isAlive(pid));
});

test('interrupt ends one job, and close the others, however young', async (t) => {
  const { shell } = await openShell(t);
  const jobs = [shell.start(SERVER, { background }), shell.start(SERVER, { background })];
  const pids = await Promise.all(jobs.map(pidOf));
  t.like(await jobs[0].interrupt(), { exitCode: 130, stoppedBy: 'interrupt' });
  t.deepEqual(await Promise.all(pids.map(isAlive)), [false, true]);
  const young = shell.start(SERVER, { background });
  await shell.close();
  t.false(await isAlive(pids[1]));
  t.like(await young.result, { exitCode: 130, text: '' });
  t.throws(() => shell.start('true', { background }), { code: 'CLOSED' });
});

test('a job has the size of the shell, and follows a resize', async (t) => {
  const { shell } = await openShell(t);
  shell.resize(50, 12);
  const job = shell.start('stty size; read; stty size', { background });
  await job.wait({ pattern: '12 50' });
  shell.resize(60, 10);
  job.press('Enter');
  t.is((await job.result).text, '12 50\n\n10 60\n');
  t.is(job.screen.cols, 60);
});

test('a job runs in the folder of the shell whatever an rc file does, and nowhere else', async (t) => {
  const { shell, home } = await openShell(t, 'bash', { rcText: 'cd /usr' });
  await shell.run('mkdir -p ~/a/b; cd ~/a');
  t.is((await shell.run('pwd', { background })).text, `${home}/a\n`);
  t.is((await shell.run('pwd', { background, cwd: 'b' })).text, `${home}/a/b\n`);
  await shell.run('rm -r ~/a');
  await t.throwsAsync(shell.run('true', { background }).result, { code: 'LOST_CWD' });
  t.is((await shell.run('pwd', { background, cwd: '/bin' })).text, '/bin\n');
});

test('the other options apply to a job', async (t) => {
  const { shell, home } = await openShell(t);
  const outputFile = join(home, 'log');
  await shell.run('echo kept', { background, outputFile });
  t.is(readFileSync(outputFile, 'utf8'), 'kept\r\n');
  const options = { background, cwd: '/usr', env: { A: '1' }, stdin: 'in\n', stderr: 'separate' };
  t.like(await shell.run('pwd; cat; echo $A >&2', options), { text: '/usr\nin\n', stderr: '1\n' });
  t.like(await shell.run('sleep 60', { background, timeoutMs: 20 }), { stoppedBy: 'timeout' });
  t.like(await shell.run('echo ran', { background, signal: AbortSignal.abort() }), { stoppedBy: 'abort', text: '' });
  t.throws(() => shell.start('a\0', { background }), { code: 'BAD_COMMAND' });
  t.throws(() => shell.start('true', { background: 'yes' }), { instanceOf: TypeError });
});
