// Interrupts far commands just as they start, when the shell is forking. That must neither copy the shell nor cost it.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Shell } from 'ptyrx';
import { locate, startSshServer } from './internals.js';

const SIDE_BY_SIDE = 8;
const SETUPS = [
  { stdin: 'a\n' },
  { stderr: 'separate' },
  { tty: false },
  { stdin: 'a\n', tty: false },
  { stderr: 'separate', cwd: '/bin' },
  { stdin: 'a\n', stderr: 'separate', tty: false },
];

export const earlyInterruptsBash = (flags) => interruptEarly('bash', flags);
export const earlyInterruptsBash44 = (flags) => interruptEarly('bash 4.4', flags);
export const earlyInterruptsDash = (flags) => interruptEarly('dash', flags);

async function interruptEarly(name, { short }) {
  const missing = [name, 'ssh', 'sshd', 'ssh-keygen'].find((program) => !locate(program));
  if (missing) return `skipped: needs ${missing}`;
  const rounds = (short ? 48 : 2000) / SIDE_BY_SIDE;
  const server = await startSshServer();
  const options = { shell: locate(name), via: server.via(), startTimeoutMs: 30_000 };
  const lanes = Array.from({ length: SIDE_BY_SIDE }, (_, lane) => runLane(options, rounds, `ran-${lane}`));
  const failures = (await Promise.allSettled(lanes)).flatMap(({ reason }) => reason ?? []);
  await server.stop();
  if (failures.length > 0) throw new AggregateError(failures);
  return `${rounds * SIDE_BY_SIDE} interrupts, no command doubled and no shell lost`;
}

async function runLane(options, rounds, name) {
  const log = join(tmpdir(), name);
  const shell = await Shell.open(options);
  try {
    const { text: pid } = await shell.run('echo $$');
    let expected = '';
    for (let round = 0; round < rounds; round++) {
      const setup = SETUPS[round % SETUPS.length];
      const where = `in round ${round}, with ${JSON.stringify(setup)}`;
      const command = shell.start('sleep 60', setup);
      await delay(Math.random() * 12);
      assert.equal((await command.interrupt()).shellExited, false, `The shell was lost ${where}`);
      const { text } = await shell.run(`echo ${round} >>'${log}'; echo $$; jobs`);
      assert.equal(text, pid, `Another shell or a job is there ${where}: ${text}`);
      expected += `${round}\n`;
      assert.equal(readFileSync(log, 'utf8'), expected, `A command did not run exactly once ${where}`);
    }
  } finally {
    await shell.close();
    rmSync(log, { force: true });
  }
}
