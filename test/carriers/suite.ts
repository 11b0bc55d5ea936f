// What every carrier must do. scripts/test-carriers.js runs this once for each, in namespaces of its own.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { Shell } from 'ptyrx';
import { makeRoots } from './images.js';
import { call } from './programs.js';
import { SERVERS } from './servers.js';

const carrier = process.argv[2];
// On a file system that goes with the namespace. That of /run may forbid programs.
const folder = '/run/carriers';
mkdirSync(folder);
call(['mount', '-t', 'tmpfs', '-o', 'mode=755', 'tmpfs', folder]);
const roots = makeRoots(folder);
const startImage = await SERVERS[carrier].start(folder);
const images = { sh: await startImage(roots.sh), bash: await startImage(roots.bash) };
after(() => Promise.all(Object.values(images).map(({ stop }) => stop?.())));

/** The command lines of all that runs as the images' user, but for what keeps a container up. */
function farProcesses() {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const status = readFileSync(`/proc/${pid}/status`, 'utf8');
      const line = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
      return /^Uid:\s+1000\s/m.test(status) && line !== '' && line !== 'sleep 9999 ' ? [line] : [];
    } catch {
      return [];
    }
  });
}

/** It goes on only when the file `go` is there, which is after its client has been killed. */
const BUILD = 'seq 3; until [ -f /tmp/go ]; do sleep 0.1; done; seq 4 20000; exit 3';
const CLIENT = `import { Shell } from 'ptyrx';
const job = await (await Shell.open({ via: process.argv.slice(1) })).detach(${JSON.stringify(BUILD)});
await job.wait({ pattern: '3' });
process.stdout.write(String(job.id));
await job.result;`;

function like(actual, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key]])), expected);
}

for (const [name, { via, viaNew }] of Object.entries(images)) {
  const check = (title, body, way = via) =>
    test(`${carrier}, ${name}: ${title}`, { timeout: 60_000 }, async () => {
      const shell = await Shell.open({ via: way, cols: 100, rows: 30 });
      await body(shell).finally(() => shell.close());
      assert.deepEqual(farProcesses(), []);
    });

  check('commands', async (shell) => {
    assert.equal(shell.name, name);
    assert.match(shell.host, /^ada@./);
    await shell.run('cd /bin; V=kept; f() { echo "$V in $PWD"; }');
    like(await shell.run("f; cat <<'END'\né\t!$x\nEND\n(exit 7)"), { text: 'kept in /bin\né\t!$x\n', exitCode: 7 });
    like(await shell.run('echo "half'), { exitCode: 2 });
    like(await shell.run('[ -t 1 ] || f', { tty: false }), { output: 'kept in /bin\n' });
    const { pid } = shell;
    like(await shell.run('set -e; false; echo no'), { text: '', exitCode: 1 });
    like(await shell.run('pwd'), { text: '/bin\n', shellRestarted: name === 'sh' });
    assert.equal(shell.pid, pid);
  });

  check('stdin', async (shell) => {
    const stdin = Buffer.concat([Buffer.from('\n~.\x10\x11\x03\x04\0'), randomBytes(100_000)]);
    const text = `${createHash('sha256').update(stdin).digest('hex')}  -\n`;
    like(await shell.run('sha256sum; echo é >&2', { stdin, stderr: 'separate' }), { text, stderr: 'é\n' });
  });

  check('questions, and a password', async (shell) => {
    const command = shell.start('printf Working; sleep 1; read a; stty -echo; b=$(head -n 1); echo "$a $b"');
    like(await command.wait(), { reason: 'input', certain: true });
    command.type('one\n');
    like(await command.wait(), { reason: 'password', certain: true });
    command.type('two\n');
    like(await command.result, { text: 'Workingone\none two\n' });
  });

  for (const way of viaNew ? [via, viaNew] : [via]) {
    check(
      `Ctrl+P Ctrl+Q does not detach ${way === via ? 'it' : 'run'}`,
      async (shell) => {
        const command = shell.start('head -n 1 | od -An -tx1');
        await command.wait();
        command.press('Ctrl+P', 'Ctrl+Q', 'Enter');
        assert.match((await command.result).text, / 10 11 0a\n$/);
        await shell.start('echo started; sleep 600').wait({ pattern: 'started' });
      },
      way,
    );
  }

  check('resize', async (shell) => {
    like(await shell.run('stty size'), { text: '30 100\n' });
    shell.resize(50, 12);
    like(await shell.run('until [ "$(stty size)" = "12 50" ]; do :; done'), { exitCode: 0 });
  });

  check('interrupt', async (shell) => {
    const command = shell.start('V=kept; echo started; sleep 600; echo no');
    await command.wait({ pattern: 'started' });
    like(await command.interrupt(), { exitCode: 130, shellExited: false });
    like(await shell.run('echo $V'), { text: 'kept\n' });
  });

  check('a background job, and jobs that ignore the hang-up', async (shell) => {
    await shell.run("export A=kept; trap '' HUP; sleep 600 &");
    const job = shell.start('echo $A; trap "" HUP; sleep 601', { background: true });
    await job.wait({ pattern: 'kept' });
    like(await shell.run('echo free'), { text: 'free\n' });
    assert.ok(farProcesses().includes('sleep 600 '));
  });

  check('a killed carrier', async (shell) => {
    await shell.run('cd /bin; export A=kept');
    const command = shell.start('echo started; sleep 600');
    await command.wait({ pattern: 'started' });
    process.kill(shell.pid, 'SIGKILL');
    like(await command.result, { shellExited: true });
    like(await shell.run('echo $A $PWD'), { text: 'kept /bin\n', shellRestarted: true });
  });

  check('a file goes there and back', async (shell) => {
    const bytes = randomBytes(1_000_000);
    await shell.writeFile('/tmp/a file', bytes);
    const text = `${createHash('sha256').update(bytes).digest('hex')}  -\n`;
    like(await shell.run('sha256sum <"/tmp/a file"'), { text });
    assert.ok(bytes.equals(await shell.readFile('/tmp/a file')));
  });

  test(`${carrier}, ${name}: enter`, { timeout: 60_000 }, async () => {
    const shell = await Shell.open({ shell: 'bash' });
    try {
      const inner = await shell.start(`${via.join(' ')} sh`).enter();
      assert.equal(inner.name, name);
      const command = inner.start('stty -echo; head -n 1');
      like(await command.wait(), { reason: 'password', certain: true });
      like(await command.interrupt(), { exitCode: 130, shellExited: false });
      await inner.close();
      assert.deepEqual(farProcesses(), []);
    } finally {
      await shell.close();
    }
  });
}

// These come last, because Docker and Kubernetes keep the shell of a client that was killed.
for (const [name, { via }] of Object.entries(images)) {
  test(`${carrier}, ${name}: a detached build outlives its client`, { timeout: 60_000 }, async (t) => {
    const args = ['--import=tsx', '--input-type=module', '-e', CLIENT, '--', ...via];
    const client = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    const exited = once(client, 'exit');
    const id = Number(await Promise.race([once(client.stdout, 'data'), exited.then(() => assert.fail('no job'))]));
    client.kill('SIGKILL');
    await exited;
    const shell = await Shell.open({ via });
    t.after(() => shell.close());
    like((await shell.detachedJobs())[0], { id, commandLine: BUILD, exitCode: undefined });
    await shell.writeFile('/tmp/go', '');
    const text = Array.from({ length: 20_000 }, (_, index) => `${index + 1}\n`).join('');
    like(await (await shell.reattach(id)).result, { text, exitCode: 3 });
  });
}
