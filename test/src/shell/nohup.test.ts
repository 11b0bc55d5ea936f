import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { spawnPty } from 'ptyrx';
import { firstValueFrom } from 'rxjs';
import { onLinux } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { startSshServer } from '../../helpers/ssh-server.js';
import { isAlive, runScript } from '../../helpers/system.js';

const NOHUP = 'nohup sleep 60 >/dev/null 2>&1 &';
const STUBBORN = "(trap '' HUP; exec sleep 60) >/dev/null 2>&1 &";
const QUIET = 'sleep 60 </dev/null >/dev/null 2>&1 &';
const NODE = `nohup '${process.execPath}' -e 'console.log(1); setTimeout(() => {}, 6e4)' >up 2>&1 & until [ -s up ]; do sleep 0.02; done;`;

async function start(t, shell, jobs, options) {
  const { text } = await shell.run(jobs.map((job) => `${job} echo "pid=$!"`).join('\n'), options);
  return endedAfter(t, text);
}

function endedAfter(t, text) {
  const pids = [...text.matchAll(/pid=(\d+)/g)].map(([, pid]) => Number(pid));
  t.teardown(async () => {
    for (const pid of pids) if (await isAlive(pid)) process.kill(pid, 'SIGKILL');
  });
  return pids;
}

const alive = (pids) => Promise.all(pids.map(isAlive));

onLinux('bash')('close and the end of a job spare only what is detached', async (t) => {
  const { shell } = await openShell(t);
  const ofJob = await start(t, shell, [QUIET, NOHUP], { background: true });
  const ofShell = await start(t, shell, [STUBBORN, NODE, QUIET, NOHUP]);
  await shell.close();
  t.deepEqual(await alive([...ofJob, ...ofShell]), [false, true, false, true, false, true]);
});

onLinux('bash')('a bare pty ends what is under nohup', async (t) => {
  const pty = spawnPty('bash', ['-c', "trap '' HUP; sleep 60 </dev/null >/dev/null 2>&1 & echo pid=$!; wait"]);
  const pids = endedAfter(t, Buffer.from(await firstValueFrom(pty.data$)).toString());
  await pty.close();
  t.deepEqual(await alive(pids), [false]);
});

onLinux('bash')('the death of the host spares only what is detached (slow)', async (t) => {
  const command = `${STUBBORN} echo pid=$!; ${NOHUP} echo pid=$!; until grep -q sleep /proc/$!/comm; do :; done; echo "in $__ptyrx_folder"`;
  const { stdout } = await runScript(`import { Shell } from 'ptyrx';
    const shell = await Shell.open({ shell: 'bash' });
    console.log((await shell.run(${JSON.stringify(command)})).text);
    process.kill(process.pid, 'SIGKILL');`);
  const pids = endedAfter(t, stdout);
  while (existsSync(/^in (.*)/m.exec(stdout)[1])) await delay(20);
  t.deepEqual(await alive(pids), [false, true]);
});

for (const name of ['bash', 'dash']) {
  onLinux(
    name,
    'ssh',
    'sshd',
    'ssh-keygen',
  )(`far ${name}: close spares what is detached, and a lost connection more (slow)`, async (t) => {
    const server = await startSshServer();
    t.teardown(() => server.stop());
    const open = async () => (await openShell(t, name, { via: server.via() })).shell;
    const [idle, busy, lost] = await Promise.all([open(), open(), open()]);
    for (const shell of [idle, busy]) {
      const pids = await start(t, shell, [STUBBORN, NODE, QUIET, NOHUP]);
      if (shell === busy) await shell.start('echo started; sleep 60').wait({ pattern: 'started' });
      await shell.close();
      // On a slow far side, close() stops waiting before the SIGKILL, which still comes.
      while (await isAlive(pids[0])) await delay(20);
      t.deepEqual(await alive(pids), [false, true, false, true]);
    }
    const pids = await start(t, lost, [NOHUP, STUBBORN, name === 'bash' ? 'sleep 60 & disown;' : QUIET]);
    const running = lost.start('sleep 0.1; echo started; sleep 60');
    await running.wait({ pattern: 'started' });
    process.kill(lost.pid, 'SIGKILL');
    await running.result;
    await lost.close();
    t.deepEqual(await alive(pids), [true, true, true]);
  });
}

onLinux(
  'dash',
  'ssh',
  'sshd',
  'ssh-keygen',
)('a far dash that outlives its terminal ends after its command (slow)', async (t) => {
  const server = await startSshServer();
  t.teardown(() => server.stop());
  const { shell } = await openShell(t, 'dash', { via: server.via() });
  const command = shell.start(`trap '' HUP; echo "pid=$$."; cat`);
  const [pid] = endedAfter(t, (await command.wait({ pattern: /pid=\d+\./ })).text);
  process.kill(shell.pid, 'SIGKILL');
  t.timeout(20_000);
  while (await isAlive(pid)) await delay(20);
  t.like(await command.result, { shellExited: true });
});
