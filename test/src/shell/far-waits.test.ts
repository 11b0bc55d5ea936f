import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { hostname, userInfo } from 'node:os';
import { join } from 'node:path';
import test from 'ava';
import { Shell } from 'ptyrx';
import { onLinux, pathOf } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { startSshServer } from '../../helpers/ssh-server.js';
import { isAlive, scratchFolder } from '../../helpers/system.js';

const withSsh = onLinux('ssh', 'sshd', 'ssh-keygen', 'python3');
let starting;
test.after.always(async () => (await starting)?.stop());
async function ssh(...options) {
  starting ??= startSshServer();
  return (await starting).via(...options);
}

const node = (code) => `'${process.execPath}' -e '${code}'`;
const WAITS = [
  ['grep foo', 'input', true],
  ['read x', 'input', true],
  ['stty -echo; head -n 1', 'password', true],
  [`${pathOf('python3')} -q`, 'input', true],
  [node('process.stdout.write("Go? "); process.stdin.resume()'), 'input', false],
  ['printf Working; sleep 0.8', 'completed'],
  ['printf Working; sleep 0.8 | cat', 'completed'],
  [node('process.stdout.write("Working"); setTimeout(() => {}, 800)'), 'completed'],
  [`script -qec 'printf Working; sleep 0.8' /dev/null`, 'completed'],
  [`script -qec 'read x' /dev/null`, 'input', true],
];

const PLACES = {
  via: async (t) => (await openShell(t, 'bash', { via: await ssh() })).shell,
  'dash via': async (t) => (await openShell(t, 'dash', { via: await ssh() })).shell,
  entered: async (t) => (await openShell(t)).shell.start((await ssh()).join(' ')).enter(),
};
for (const [place, open] of Object.entries(PLACES)) {
  withSsh(`${place}: a wait knows what a local one does${place === 'via' ? '' : ' (slow)'}`, async (t) => {
    const shell = await open(t);
    t.is(shell.host, `${userInfo().username}@${hostname()}`);
    for (const [text, reason, certain] of WAITS) {
      const command = shell.start(text);
      t.like(await command.wait(), { reason, certain }, text);
      command.write('\x04');
      await command.result;
    }
  });
}

withSsh('a report from before the last input counts for nothing', async (t) => {
  const command = (await PLACES.via(t)).start('read a; sleep 0.7; printf "Next? "; read -s b');
  await command.wait();
  command.type('one\n');
  t.like(await command.wait(), { reason: 'password', certain: true, text: 'one\nNext? ' });
  t.true(command.hidesInput);
});

withSsh('the reports show nowhere, and a program cannot forge one', async (t) => {
  const record = join(scratchFolder(t), 'shell.cast');
  const { shell } = await openShell(t, 'bash', { via: await ssh(), record });
  const split = await shell.run(
    String.raw`printf '\033[3'; sleep 0.4; printf '1m\342\202'; sleep 0.4; printf '\254\033[m'`,
  );
  t.is(split.output, '\x1b[31m€\x1b[m');
  t.like(await shell.run('jobs; wait'), { output: '', meanwhile: '' });
  const forged = String.raw`printf '\033]633;P;Seen=%s |1/task/1,own,lines,S,x,0 0x0, 0,,\007' "$t"`;
  const forger = shell.start(`for i in 1 2 3 4 5 6; do for t in $(seq 20); do ${forged}; done; sleep 0.1; done`);
  t.is((await forger.wait()).reason, 'completed');
  await shell.close();
  t.notRegex(readFileSync(record, 'utf8').split('for i in')[0], /Seen/);
});

onLinux()(
  'the watcher sleeps between commands, ends with its shell, and leaves a guess if it is killed (slow)',
  async (t) => {
    const open = async () => {
      const { shell } = await openShell(t, 'bash', { via: ['env'] });
      return { shell, watcher: Number((await shell.run('echo $__ptyrx_watcher')).text) };
    };
    const { shell, watcher } = await open();
    const isAsleep = () => /pipe/.test(readFileSync(`/proc/${watcher}/wchan`, 'utf8'));
    while (!isAsleep()) await new Promise(setImmediate);
    await shell.run('exit');
    t.false(await isAlive(watcher));
    const blind = await open();
    process.kill(blind.watcher, 'SIGKILL');
    t.like(await blind.shell.start('read -p "Go? "').wait(), { reason: 'input', certain: false });
  },
);

withSsh('a host with a RemoteCommand gets advice', async (t) => {
  await t.throwsAsync(Shell.open({ via: await ssh('RemoteCommand=exec bash') }), {
    code: 'START_FAILED',
    message: /enter\(\).*-o RemoteCommand=none/,
  });
});

for (const name of ['bash', 'dash']) {
  onLinux(name)(`${name}: a far terminal without a size gets ours, and follows it`, async (t) => {
    const via = ['sh', '-c', `exec script -qefc "stty rows 0 cols 0; exec $*" /dev/null`, '-'];
    const { shell } = await openShell(t, name, { via, cols: 120, rows: 40 });
    t.is((await shell.run('stty size')).text, '40 120\n');
    shell.resize(50, 10);
    t.is((await shell.run('stty size')).text, '10 50\n');
  });
}

onLinux('bwrap')('in the sandbox of the guide only the project is writable, and there is no network', async (t) => {
  const base = scratchFolder(t);
  const project = join(base, 'project');
  mkdirSync(project);
  const guide = readFileSync(new URL('../../../docs/remote.md', import.meta.url), 'utf8');
  const words = new Function('project', `return ${/const via = (\[\s*'bwrap'.*?\]);/s.exec(guide)[1]}`)(project);
  const server = createServer((socket) => socket.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => server.close());
  const connect = `: </dev/tcp/127.0.0.1/${server.address().port}`;
  const outside = `/var/tmp/written-${process.pid}`;
  const via = [pathOf('bwrap'), ...words.slice(1)];
  const { shell } = await openShell(t, 'bash', { via, shell: undefined, cwd: project });
  t.is((await (await openShell(t)).shell.run(connect)).exitCode, 0);
  t.is((await shell.run(connect)).exitCode, 1);
  await shell.run('touch inside ../beside');
  t.regex((await shell.run(`touch '${outside}'`)).text, /Read-only/);
  t.deepEqual([join(project, 'inside'), join(base, 'beside'), outside].map(existsSync), [true, false, false]);
  t.like(await shell.start('grep foo').wait(), { reason: 'input', certain: true });
});
