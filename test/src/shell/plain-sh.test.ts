import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { Shell } from 'ptyrx';
import { busyboxHost } from '../../helpers/busybox-host.js';
import { bashVersion, linkAs, needing, onLinux, PLAIN_SHELLS, pathOf } from '../../helpers/programs.js';
import { checkSteps, openShell } from '../../helpers/shells.js';
import { isAlive, ROOT } from '../../helpers/system.js';

const inBox = onLinux('busybox', 'bwrap');

const PLACES = {
  ...Object.fromEntries(
    PLAIN_SHELLS.flatMap((name) => [
      [name, [needing(name), (t) => openShell(t, name)]],
      [`${name} via`, [needing(name), (t) => openShell(t, name, { via: ['env'] })]],
    ]),
  ),
  'bash as sh': [test.serial, (t) => openShell(t, 'bash', { shell: linkAs('sh', pathOf('bash')) })],
  'only busybox': [inBox, (t) => openShell(t, 'bash', { shell: undefined, via: busyboxHost(t), cwd: '/work' })],
  'entered busybox': [
    inBox,
    async (t) => {
      const { shell } = await openShell(t);
      return {
        shell: await shell
          .start(
            `${busyboxHost(t)
              .map((word) => `'${word}'`)
              .join(' ')} sh`,
          )
          .enter(),
      };
    },
  ],
};

for (const [place, [declare, open]] of Object.entries(PLACES)) {
  declare(`${place}: state lasts through a syntax error and an interrupt, at any moment (slow)`, async (t) => {
    const opened = await open(t);
    const { shell } = opened;
    await checkSteps(t, opened, [
      { run: 'cd /bin; V=kept; set -- a b; f() { echo "$V $1"; }', cwd: '/bin' },
      { run: 'if true; then "', exitCode: place === 'bash as sh' && bashVersion() < 5 ? 1 : 2 },
    ]);
    // busybox leaves its signal handler by a jump, and in a loop of builtins that can leave one of glibc's locks held.
    const texts = ['sleep 60; echo no', 'read x', ...(/^ash|busybox/.test(place) ? [] : ['while :; do :; done'])];
    for (let round = 0; round < 12; round++) {
      const text = texts[round % texts.length];
      t.like(await shell.run(text, { timeoutMs: round * 4 }), { stoppedBy: 'timeout', shellExited: false });
      t.like(await shell.run('f $2'), { text: 'kept b\n', shellRestarted: false });
    }
  });

  declare(`${place}: a job may end at any moment between two commands, 200 times`, async (t) => {
    const { shell } = await open(t);
    for (let round = 0; round < 200; round++) {
      await shell.run('sleep 60 &');
      await shell.run('kill $!');
      t.like(await shell.run(`echo ${round}`), { text: `${round}\n`, shellRestarted: false });
    }
  });

  declare(`${place}: after a failure under set -e the shell is a new one, and says so`, async (t) => {
    const opened = await open(t);
    await checkSteps(t, opened, [
      { run: 'set -eu; true', shellExited: false },
      { run: 'false; echo "on$absent"', text: 'on\n' },
      { run: 'cd /bin; export A="é\nb"; set -e; sh -c "exit 3"; echo no', text: '', exitCode: 3, shellExited: true },
      { run: 'echo "$A $PWD"', text: 'é\nb /bin\n', shellRestarted: true, meanwhile: '' },
      { run: "trap 'echo bye' EXIT; set -e; false", text: 'bye\n', exitCode: 1, shellExited: true },
      { run: 'echo "$PWD"', text: '/bin\n', shellRestarted: true },
      { run: 'true', shellRestarted: false },
    ]);
  });

  declare(`${place}: unread input never runs, and a program reads the terminal`, async (t) => {
    const { shell } = await open(t);
    const command = shell.start('head -n 1; kill -INT $$; sleep 60');
    t.is((await command.wait()).reason, 'input');
    command.write('one\nV=ran\nV=ran\n');
    t.regex((await command.result).text, /\none\n/);
    t.is((await shell.run('echo "[$V]"')).text, '[]\n');
  });
}

inBox('a far side without bash keeps its connection through set -e, and is left by exit', async (t) => {
  const shell = await Shell.open({ via: [...busyboxHost(t), '--unshare-pid'] });
  t.teardown(() => shell.close());
  t.is(shell.name, 'sh');
  t.regex(shell.host, /^\w+@box$/);
  const { pid } = shell;
  await shell.run('touch /work/file; set -e; false');
  t.is((await shell.run('ls /work')).text, 'file\n');
  t.is(shell.pid, pid);
  t.like(await shell.run('exit 5'), { exitCode: 5, shellExited: true });
  t.false(await isAlive(pid));
  await t.throwsAsync(Shell.open({ via: busyboxHost(t), shell: 'bash' }), {
    code: 'START_FAILED',
    message: /has no bash/,
  });
});

needing('dash')('with restart off, a far sh that was replaced takes no more commands', async (t) => {
  const { shell, home } = await openShell(t, 'dash', { via: ['env'], restart: false });
  await shell.run('set -e; false');
  await t.throwsAsync(shell.run('touch ran').result, { code: 'CLOSED' });
  t.false(existsSync(join(home, 'ran')));
});

needing('dash')('$SHELL never selects plain sh, which is the last resort', async (t) => {
  const sh = linkAs('sh', pathOf('dash'));
  for (const [env, name] of [
    [{ SHELL: sh }, 'bash'],
    [{ SHELL: sh, PATH: dirname(sh) }, 'sh'],
  ])
    t.is((await openShell(t, 'bash', { shell: undefined, env })).shell.name, name);
});

needing('dash')('the file that ENV names is read only with rc', async (t) => {
  for (const rc of [true, false]) {
    const { shell } = await openShell(t, 'dash', { rcText: 'V=read', rc });
    t.regex((await shell.run('echo "[$V] $ENV"')).text, rc ? /^\[read\] .*shrc/ : /^\[\] .*shrc/);
  }
});

// In ash, the end of a child interrupts about one in a hundred of these writes. Here the first of each kind fails.
test.serial('a far start and end go on when the write of a mark is interrupted', async (t) => {
  const failsOnce = `() {
    case "$1 $2" in *' Shell' | *'P;Left='*) [[ $failed == "$*" ]] || { failed=$*; return 1; } ;; esac
    builtin printf "$@"
  }`;
  const env = { PATH: `${dirname(linkAs('sh', pathOf('bash')))}:${process.env.PATH}`, 'BASH_FUNC_printf%%': failsOnce };
  const via = ['env', ...Object.entries(env).map((variable) => variable.join('='))];
  const { shell } = await openShell(t, 'bash', { via, startTimeoutMs: 15_000 });
  const command = shell.start('bash --norc; echo back; sleep 600');
  const inner = await command.enter();
  t.like(await inner.run('exit 3'), { exitCode: 3, shellExited: true });
});

onLinux('busybox')(
  "busybox's prompt is fed in whole buffers, so that none is left over for `head` or `cut`",
  async (t) => {
    const { shell } = await openShell(t);
    // A shell that has printed to a terminal goes on writing in that terminal's small pieces.
    const script = `. "$0"; printf '\\n'; __ptyrx_file=sh
    for _ in $(seq 40); do echo $(($(__ptyrx_feed_prompt | dd bs=65536 count=1 2>/dev/null | wc -c) % 4096)); done`;
    const env = {
      BUSYBOX: pathOf('busybox'),
      SCRIPT: script,
      FILE: join(ROOT, 'drivers/shell/far/scripts/far-supervisor.sh'),
    };
    t.is((await shell.run('"$BUSYBOX" sh -c "$SCRIPT" "$FILE"', { env })).text, `\n${'0\n'.repeat(40)}`);
  },
);
