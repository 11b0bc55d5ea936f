import test from 'ava';
import { needing } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';

const background = true;
const POSIX = {
  rcText: 'GONE=rc; alias gone=true',
  before: String.raw`OUT='a "b
declare -x c='\''$d\'; export E=é; readonly R=1; unset GONE; unalias gone; alias hi='echo "it'\''s"'
umask 027; ulimit -t 500; ulimit -S -n 200; set -fu; trap '' USR1; IFS=:`,
  text: `echo "$OUT $R \${GONE-none} $IFS" *; printenv E OUT; hi; alias gone; umask; ulimit -Ht; ulimit -Sn; ulimit -Hn
sh -c 'kill -USR1 $$; echo spared'; readonly -p | grep ' R=' >/dev/null && echo fixed; case $- in *u*) echo unset; esac`,
};
const BASH = {
  rcText: `${POSIX.rcText}; old() { :; }; readonly FROM_RC=1`,
  before: `${POSIX.before}; L=(a $'b\\nc'); declare -i N=3; shopt -s extglob nullglob; set -o pipefail; unset -f old
a-b() { case $1 in @(x|y)) cat <<END
}
END
esac; }; m() { echo "m $1"; }; export -f m; pushd /usr; pushd /bin`,
  text: `${POSIX.text}; declare -p L N; a-b x; bash -c 'm 1'; type -t old; shopt -p; dirs; false | true; echo $?`,
};

for (const [where, via] of [['local'], ['via', ['env']]] as const) {
  for (const [name, { rcText, before, text }, notCarried] of [
    ['bash', BASH],
    ['dash', POSIX, ['functions']],
    ['ash', POSIX, ['functions']],
  ] as const) {
    needing(name)(`${where} ${name}: a job and a new shell have what a subshell would`, async (t) => {
      const { shell } = await openShell(t, name, { via, rcText, rc: true });
      await shell.run(before);
      await shell.run('LATER=1');
      const expected = { text: (await shell.run(text)).text, notCarried };
      t.regex(expected.text, /spared\nfixed\nunset/);
      t.like(await shell.run(text, { background }), expected);
      await shell.run('exit');
      t.like(await shell.run(text), expected);
      t.is((await shell.run('true')).notCarried, undefined);
    });
  }

  test(`${where}: what has broken the old shell is named, and the rest is carried`, async (t) => {
    const { shell } = await openShell(t, 'bash', { via });
    await shell.run('V=kept; PROMPT_COMMAND="true"; set -eu; exit 1');
    const notCarried = ['set -e', 'the variable PROMPT_COMMAND'];
    t.like(await shell.run('echo $V$NONE'), { text: 'kept\n', notCarried });
  });

  test(`${where}: no command runs in another folder than the promised one, until the caller knows`, async (t) => {
    const { shell } = await openShell(t, 'bash', { via });
    const { cwd } = await shell.run('mkdir gone; cd gone; rmdir ../gone');
    const refusal = { code: 'LOST_CWD', message: (message) => message.includes(cwd) && message.includes(shell.cwd) };
    await t.throwsAsync(shell.run('true', { background }).result, refusal);
    await shell.run('exit');
    await Promise.all([1, 2].map(() => t.throwsAsync(shell.run('RAN=1').result, refusal)));
    t.like(await shell.run('echo "$RAN$PWD"'), { text: `${shell.cwd}\n`, shellRestarted: true });
    await shell.run('mkdir gone; cd gone; rmdir ../gone; exit');
    await t.throwsAsync(shell.ready(), { code: 'LOST_CWD' });
    await t.notThrowsAsync(shell.ready());
  });
}

test('a large state reaches a far job (slow)', async (t) => {
  const { shell } = await openShell(t, 'bash', { via: ['env'] });
  await shell.run(`printf -v BIG %0300000d 1; for i in {1..1000}; do eval "f$i() { echo $i; }"; done`);
  t.like(await shell.run('echo ${#BIG}; f1000', { background }), { text: '300000\n1000\n' });
});

needing('dash')('a far sh that is replaced on its connection keeps the promise too', async (t) => {
  const { shell } = await openShell(t, 'dash', { via: ['env'] });
  shell.start('V=kept; mkdir gone; cd gone; rmdir ../gone; set -e; false');
  await t.throwsAsync(shell.run('V=ran').result, { code: 'LOST_CWD' });
  t.like(await shell.run('echo $V'), { text: 'kept\n', notCarried: ['set -e', 'functions'] });
});

test('a shell that was killed leaves the state from before its command, and that is said', async (t) => {
  const { shell } = await openShell(t);
  await shell.run('V=kept; set -o posix');
  await shell.run('V=lost; kill -KILL $$');
  t.like(await shell.run('echo $V; false'), { text: 'kept\n', notCarried: ['what the last command changed'] });
});
