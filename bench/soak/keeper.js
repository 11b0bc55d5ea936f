import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { chownSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { descendants } from './internals.js';
import { isAlive, NOBODY, ROOT } from './probes.js';

const CLIENTS = 10;
const KILLED_SHARE = 0.15;
const LINES = 2000;
const FOLDER = join(tmpdir(), `ptyrx-keeper-${process.getuid()}`);
const env = { ...process.env, XDG_RUNTIME_DIR: tmpdir(), PTYRX_PROJECT: 'soak', SHELL: 'bash' };

/** One process of `ptyrx shell`, which is killed after `killMs` if that is given. */
function call(args, { killMs = 0, cwd } = {}) {
  const words = [join(ROOT, 'dist/ptyrx.cjs'), 'shell', ...args, '--json'];
  return new Promise((resolve) => {
    const options = { cwd, env, timeout: killMs, killSignal: 'SIGKILL' };
    const child = execFile(process.execPath, words, options, (error, stdout, stderr) =>
      resolve({ isKilled: child.killed, code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

const keeperOf = async (name) => Number(JSON.parse((await call(['run', name, 'echo $PPID', '--open'])).stdout).text);

export async function keeperClients({ short }) {
  const count = short ? 400 : 1000;
  const cwd = mkdtempSync(join(tmpdir(), 'logs-'));
  const names = Array.from({ length: CLIENTS }, (_, index) => `shell-${index}`);
  const numbers = Array.from({ length: LINES }, (_, index) => `${index + 1}\n`).join('');
  const answered = new Set();
  let next = 0;
  let usualMs = 500;

  async function client(name, last) {
    while (next < last) {
      const index = next++;
      const command = `echo ${index} >> log; sleep 0.0${index % 10}; echo ${index}; seq ${LINES}; (exit ${index % 50})`;
      const args = ['run', name, command, '--open', '--max-shells', `${CLIENTS}`];
      const killMs = Math.random() < KILLED_SHARE ? Math.ceil(usualMs * (0.4 + 0.6 * Math.random())) : 0;
      const startedAt = performance.now();
      let reply = await call(args, { cwd, killMs });
      // The command of a client that was killed goes on.
      while (!reply.isKilled && reply.stderr.includes('is still running')) {
        await call(['wait', name]);
        reply = await call(args, { cwd });
      }
      if (reply.isKilled) continue;
      usualMs = (usualMs + performance.now() - startedAt) / 2;
      const { text, shellRestarted, notice } = JSON.parse(reply.stdout || assert.fail(reply.stderr));
      assert.deepEqual(
        [text, reply.code, shellRestarted, notice],
        [`${index}\n${numbers}`, index % 50, false, undefined],
      );
      answered.add(index);
    }
  }
  async function runUntil(last) {
    await Promise.all(names.map((name) => client(name, last)));
    for (const name of names) await call(['wait', name]);
    const pid = await keeperOf(names[0]);
    const resident = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000;
    return { pid, resident, descriptors: readdirSync(`/proc/${pid}/fd`).length };
  }

  try {
    // By then the stored text has reached its limit of 200 commands.
    const before = await runUntil(300);
    const after = await runUntil(count);
    const ran = readFileSync(join(cwd, 'log'), 'utf8').trim().split('\n').map(Number);
    assert.equal(new Set(ran).size, ran.length, 'A command ran twice');
    assert.equal(ran.filter((index) => answered.has(index)).length, answered.size);
    const memory = `resident ${before.resident.toFixed(0)} to ${after.resident.toFixed(0)} MB`;
    assert.deepEqual([after.pid, after.descriptors <= before.descriptors + 1], [before.pid, true]);
    assert.ok(after.resident - before.resident < 20, memory);
    const family = descendants(after.pid);
    for (const name of names.splice(0)) assert.equal((await call(['close', name])).code, 0);
    assert.deepEqual(family.filter(isAlive), []);
    return `${count} calls, ${count - answered.size} killed, of which ${ran.length - answered.size} had sent their command; ${memory}`;
  } finally {
    for (const name of names) await call(['close', name]);
    rmSync(cwd, { recursive: true });
  }
}

export async function keeperStranger() {
  if (process.getuid() !== 0) return 'skipped: needs root, to be another user';
  await keeperOf('work');
  try {
    const path = join(FOLDER, readdirSync(FOLDER)[0]);
    const knock = (uid) => {
      const script = `process.setuid(${uid}); net.connect(process.argv[1]).on('error', (error) => console.log(error.code))
        .on('data', () => { console.log('greeted'); process.exit(); })`;
      return String(spawnSync(process.execPath, ['-e', script, path]).stdout).trim();
    };
    assert.deepEqual([knock(0), knock(NOBODY)], ['greeted', 'EACCES']);
  } finally {
    await call(['close', 'work']);
  }
  mkdirSync(FOLDER, { mode: 0o700 });
  chownSync(FOLDER, NOBODY, NOBODY);
  assert.match((await call(['list'])).stderr, /is someone else's/);
  rmSync(FOLDER, { recursive: true });
}

export async function finishedJobs({ short }) {
  const count = short ? 24 : 200;
  const pid = await keeperOf('jobs');
  const command = `yes ${'x'.repeat(99)} | head -c 30000000; echo end`;
  for (let index = 0; index < count; index++) {
    // Nobody waits for it, as with a job that an agent has forgotten.
    const { id } = JSON.parse(
      (await call(['run', 'jobs', command, '--open', '--background', '--timeout', '1'])).stdout,
    );
    while (JSON.parse((await call(['list'])).stdout).shells[0].jobs.length > 0);
    if (index % 10 === 0)
      assert.match(
        JSON.parse((await call(['wait', 'jobs', '--id', `${id}`])).stdout).text,
        /300000 times in a row.*\nend\n$/,
      );
  }
  const megabytes = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
  await call(['close', 'jobs']);
  assert.ok(megabytes < 600, `the keeper has reached ${megabytes} MB`);
  return `${count} jobs of 30 MB, ${Math.round(megabytes)} MB resident at the peak`;
}
