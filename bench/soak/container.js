import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Shell } from 'ptyrx';
import { quotePosix } from './internals.js';

/** The commands of examples/tour.js, each with its text and exit code. */
const TOUR = [
  ['export GREETING=hello; cd /usr', '', 0],
  ['echo "$GREETING from $PWD"', 'hello from /usr\n', 0],
  ["sort <<'END'\npear\napple\nEND", 'apple\npear\n', 0],
  ['for done in 10 60 100; do printf "\\rCopying: %d%%" $done; done; echo', 'Copying: 100%\n', 0],
  ['grep -q nothing /dev/null', '', 1],
];

export async function runcContainer() {
  const bundle = mkdtempSync(join(tmpdir(), 'ptyrx-runc-'));
  const name = `ptyrx-soak-${process.pid}`;
  const state = ['--root', join(bundle, 'state')];
  const runc = (...args) => spawnSync('runc', [...state, ...args], { cwd: bundle, stdio: 'ignore' }).status === 0;
  try {
    if (!runc('spec')) return 'skipped: needs runc';
    fillBundle(bundle);
    if (!runc('run', '--detach', name)) return 'skipped: needs a runc that can run here';
    const via = ['runc', ...state, 'exec', '-t', name];
    await tour(await Shell.open({ via }));
    await tourInside(via);
    await leavesNoJob(via);
  } finally {
    runc('delete', '--force', name);
    rmSync(bundle, { recursive: true });
  }
}

/** The container sees nothing of the host but its /usr, read-only. */
function fillBundle(bundle) {
  mkdirSync(join(bundle, 'rootfs'));
  for (const folder of ['bin', 'lib', 'lib64', 'sbin']) symlinkSync(`usr/${folder}`, join(bundle, 'rootfs', folder));
  const path = join(bundle, 'config.json');
  const config = JSON.parse(readFileSync(path, 'utf8'));
  Object.assign(config.process, { terminal: false, args: ['sleep', '120'] });
  config.mounts.push(
    { destination: '/usr', type: 'bind', source: '/usr', options: ['rbind', 'ro'] },
    { destination: '/tmp', type: 'tmpfs', source: 'tmpfs' },
  );
  writeFileSync(path, JSON.stringify(config));
}

async function leavesNoJob(via) {
  for (const last of ['true', 'echo started; sleep 600']) {
    const shell = await Shell.open({ via });
    await shell.run("trap '' HUP INT TERM; sleep 600 &");
    await shell.run(last).wait({ pattern: 'started' });
    await shell.close();
  }
  const witness = await Shell.open({ via });
  const { text } = await witness.run("cat /proc/[0-9]*/cmdline | tr '\\0' '\\n' | grep -c '^600$'");
  await witness.close();
  assert.equal(text, '0\n');
}

async function tourInside(via) {
  const outer = await Shell.open({ shell: 'bash' });
  try {
    const command = outer.start([...via, 'sh'].map(quotePosix).join(' '));
    await tour(await command.enter());
    assert.equal((await command.result).exitCode, 0);
  } finally {
    await outer.close();
  }
}

async function tour(shell) {
  try {
    for (const [commandLine, ...expected] of TOUR) {
      const { text, exitCode } = await shell.run(commandLine);
      assert.deepEqual([text, exitCode], expected);
    }
    const login = shell.run('read -rsp "Password: " secret; echo "${#secret} characters"');
    await login.wait({ pattern: 'Password: ' });
    login.type('open sesame\n');
    assert.match((await login).text, /11 characters/);
  } finally {
    await shell.close();
  }
}
