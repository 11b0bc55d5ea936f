// Runs inside the namespaces that container.js has made.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Shell } from 'ptyrx';
import { tsImport } from 'tsx/esm/api';
import { place, plainLoop } from '../calls/plain-loop.js';
import { WORK } from '../calls/work.js';
import { figure, heading, median, race, row } from '../measure.js';

const [{ startDocker }, { tarOf }, { call }] = await Promise.all(
  ['servers', 'images', 'programs'].map((name) => tsImport(`../../test/carriers/${name}.ts`, import.meta.url)),
);
const scratch = process.argv[2];
const asking =
  (command, says, ...answers) =>
  (folder) =>
    plainLoop(folder, { command, says, answers });
const PROGRAMS = {
  ...Object.fromEntries(Object.entries(WORK).filter(([title]) => /spinner|wizard|vim|vite/.test(title))),
  "Python's REPL, two lines": asking('python3 -q', /42/, [/>>>/, '6 * 7\n'], [/42/, 'exit()\n']),
  '`rm -i`, after a silent second': asking('touch f; printf Working; sleep 1; rm -i f', /remove/, [/remove/, 'y\n']),
  '`ssh-keygen`, with a passphrase': asking(
    'ssh-keygen -t ed25519 -f key',
    /saved/,
    [/Enter pass/, 'sesame\n'],
    [/again/, 'sesame\n'],
  ),
};

/** The container has this machine's programs, read-only. */
async function startContainer() {
  const folder = join(scratch, 'docker');
  const root = join(folder, 'root');
  mkdirSync(root, { recursive: true });
  for (const name of ['bin', 'lib', 'lib64', 'sbin']) symlinkSync(`usr/${name}`, join(root, name));
  const docker = await startDocker(folder);
  call([...docker, 'import', tarOf(root), 'host']);
  const mounts = [
    ...['/usr', '/etc/alternatives', '/etc/passwd'].map((path) => `${path}:${path}:ro`),
    `${scratch}:${scratch}`,
  ];
  call([
    ...docker,
    'run',
    '-d',
    '--name=host',
    '--network=none',
    ...mounts.flatMap((one) => ['-v', one]),
    'host',
    'sleep',
    '9999',
  ]);
  return docker;
}

async function countCalls(via) {
  heading('Calls in a container', 'Work', 'Local', 'Docker');
  for (const [title, measure] of Object.entries(PROGRAMS)) {
    const all = [];
    for (place.via of [undefined, via]) all.push((await measure(mkdtempSync(join(scratch, 'work-')))).replies);
    const [local, far] = all;
    row(title, local.length, far.length);
    if (local.every(({ certain }) => certain !== false)) assert.equal(far.length, local.length, JSON.stringify(far));
  }
}

/** The pauses differ, so that the prompts fall anywhere between two of the watcher's looks. */
async function timePrompts(shell) {
  const times = [];
  for (let round = 0; round < 15; round++) {
    const command = shell.start(`sleep ${1 + round / 50}; read -p 'Go? '`);
    const shownAt = new Promise((resolve) => command.output$.subscribe(() => resolve(performance.now())));
    assert.equal((await command.wait()).certain, true);
    times.push(performance.now() - (await shownAt));
    await command.interrupt();
  }
  row('From a prompt to its wait returning', `${figure(median(times))} ms; at most ${figure(Math.max(...times))}`, '');
}

async function timeTrue(shell, [file, ...args]) {
  const repeat = (action) => async () => {
    for (let index = 0; index < 20; index++) await action();
  };
  const ms = await race({
    ours: repeat(() => shell.run('true')),
    exec: repeat(() => promisify(execFile)(file, [...args, 'exec', 'host', 'true'])),
  });
  row(
    "`run('true')`",
    `${figure(ms.ours / 20)} ms`,
    `\`docker exec\`: ${figure(ms.exec / 20)} ms, ${figure(ms.exec / ms.ours)} times as long`,
  );
}

/** Its own time and its children's, in ticks of 10 ms. */
async function watcherShare(shell, title, text) {
  const ticks = async () =>
    Number((await shell.run("awk '{ print $14 + $15 + $16 + $17 }' /proc/$__ptyrx_watcher/stat")).text);
  const before = await ticks();
  const { durationMs } = await shell.run(text);
  row(`The watcher, during ${title}`, `${figure((((await ticks()) - before) * 1000) / durationMs)}% of a core`, '');
}

const docker = await startContainer();
const via = [...docker, 'exec', '-it', 'host'];
await countCalls(via);
heading('Time in a container', 'Work', 'ptyrx', 'Beside');
const shell = await Shell.open({ via });
await timePrompts(shell);
await timeTrue(shell, docker);
await watcherShare(shell, '`sleep 10`', 'sleep 10');
await watcherShare(
  shell,
  '40 processes and a ticking Node',
  '(seq 40 | xargs -P 40 -I N sleep 10 & node -e \'process.stdin.on("data", () => {}); setInterval(() => {}, 50); setTimeout(process.exit, 10000)\')',
);
await shell.close();
process.exit();
