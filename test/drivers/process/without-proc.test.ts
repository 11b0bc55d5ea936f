import '../../helpers/like-macos.js';
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import test from 'ava';
import { spawnPty } from 'ptyrx';
import { firstValueFrom } from 'rxjs';
import { argumentsOfSh } from '../../../drivers/pty/start-child.js';
import { openShell } from '../../helpers/shells.js';
import { isAlive, ROOT, runScript, scratchFolder, WITH_TYPESCRIPT } from '../../helpers/system.js';

const STUBBORN_JOB = `set -m; (trap '' HUP; exec sleep 30) &`;

test.serial('without /proc, a password prompt shows in the settings, and a question is a guess', async (t) => {
  const { shell } = await openShell(t);
  const command = shell.run('read -sp "Key: " key; read -p "Go? " go; echo "$key $go"');
  t.deepEqual(await command.wait(), { reason: 'password', certain: false, text: 'Key: ' });
  command.type('secret\n');
  t.like(await command.wait(), { reason: 'input', certain: false });
  command.type('y\n');
  t.regex((await command).text, /secret y/);
  t.like(await shell.run('sleep 30', { timeoutMs: 50 }), { exitCode: 130 });
});

test.serial('without a list of processes, close() ends every job on the terminal (slow)', async (t) => {
  const pty = spawnPty('bash', ['-c', `set -m; trap '' HUP; sleep 30 & echo $!; wait`]);
  const job = Number.parseInt(Buffer.from(await firstValueFrom(pty.data$)).toString(), 10);
  t.true(await isAlive(job));
  await pty.close();
  t.false(await isAlive(job));
});

test.serial('a line longer than the terminal holds reaches the program whole', async (t) => {
  const { shell } = await openShell(t);
  const command = shell.run('stty -echo; echo ready; read -r a; read -r b; echo "${#a} ${#b}"');
  await command.wait({ pattern: 'ready' });
  command.type(`${'a'.repeat(9000)}\n${'b'.repeat(1000)}\n`);
  t.regex((await command).text, /^9000 1000$/m);
});

test("the loader's variables reach the program, though sh never gets them", (t) => {
  const file = join(scratchFolder(t), 'terminal');
  const command = [process.execPath, '-p', 'process.env.DYLD_PTYRX'];
  spawnSync('/bin/sh', argumentsOfSh(file, command, { DYLD_PTYRX: '/a b' }), { env: {} });
  t.is(readFileSync(file, 'utf8'), '/a b\n');
});

test("without /proc, inherited descriptors are told from the event loop's", (t) => {
  const file = openSync(join(scratchFolder(t), 'file'), 'w');
  t.teardown(() => closeSync(file));
  const list = `import { inheritedDescriptors } from './drivers/process/inherited-descriptors.ts';
    // Whatever runs the tests may have left descriptors of its own, with high numbers.
    const all = inheritedDescriptors().filter((fd) => fd < 60);
    console.log(all.filter((fd) => fd === 3 || fs.fstatSync(fd).isFIFO()).join());`;
  const node = [process.execPath, WITH_TYPESCRIPT, '--input-type=module', '-e', `import fs from 'node:fs'; ${list}`];
  const { stdout } = spawnSync('sh', ['-c', 'echo | "$@" 5<&0', 'sh', ...node], {
    cwd: ROOT,
    stdio: ['ignore', 'pipe', 'inherit', file],
    encoding: 'utf8',
  });
  t.is(stdout, '3,5\n');
});

test.serial('without /proc, the janitor ends the jobs of a host that is killed (slow)', async (t) => {
  const { stdout } = await runScript(`import { Socket } from 'node:net'; import { Shell } from 'ptyrx';
    let job;
    const { write } = Socket.prototype;
    // Dies once the janitor has been told of the job.
    Socket.prototype.write = function (data, ...rest) {
      const result = write.call(this, data, ...rest);
      if (/^[\\d ]+\\n$/.test(data)) told = data.trim().split(' ');
      return result;
    };
    let told = [];
    const shell = await Shell.open({ shell: 'bash', rc: false });
    await shell.run(${JSON.stringify(STUBBORN_JOB)});
    const { text } = await shell.run('echo "$!,$__ptyrx_folder"');
    console.log(text);
    job = text.split(',')[0];
    setInterval(() => told.includes(job) && process.kill(process.pid, 'SIGKILL'), 10);`);
  const [job, folder] = stdout.trim().split(',');
  t.regex(folder, /ptyrx-/);
  while (existsSync(folder)) await delay(20);
  t.false(await isAlive(job));
});
