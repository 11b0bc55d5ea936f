import { needing, onLinux } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';

const CATCHER = `sh -c 'trap "echo clean; exit 0" INT; echo up; while :; do sleep 0.05; done'`;
const EVERYWHERE = [['@; echo RAN'], ['@ && echo RAN', { cwd: '/' }], ['@; echo RAN', { tty: false }]];
const IN_SUBSHELLS = [['(@; echo RAN)'], ['x=$(@ >&2; echo RAN >&2)'], ['echo | while read a; do @; echo RAN; done']];

for (const place of ['bash', 'dash', 'bash via', 'dash via']) {
  const name = place.replace(' via', '');
  const isLocal = place === name;
  const open = (t) => openShell(t, name, isLocal ? {} : { via: ['env'] });

  onLinux(name)(
    `${place}: the rest of a command does not run after its program has caught the interrupt`,
    async (t) => {
      const { shell } = await open(t);
      for (const [text, options] of [...EVERYWHERE, ...(isLocal ? IN_SUBSHELLS : []), ['trap : INT; @; echo RAN']]) {
        const command = shell.start(text.replace('@', CATCHER), options);
        await command.wait({ pattern: 'up', until: [] });
        const result = await command.interrupt();
        t.like(result, { exitCode: 130, stoppedBy: 'interrupt', shellExited: false }, text);
        // On a busy machine the shell may notice that its subshell was held, and print that text in a notice.
        t.notRegex(result.text, /^RAN/m, text);
        if (name === 'bash') t.regex(result.text, /clean/, text);
      }
      if (name === 'bash') t.is((await shell.run('trap -p INT')).text, "trap -- ':' SIGINT\n");
      t.regex((await shell.run('stty size')).text, /^24 80$/m);
    },
  );

  needing(name)(`${place}: a typed Ctrl+C stays a key, and tty false has no notices of jobs`, async (t) => {
    const { shell } = await open(t);
    const command = shell.start(`${CATCHER}; echo RAN`);
    await command.wait({ pattern: 'up', until: [] });
    command.write('\x03');
    t.like(await command.result, { exitCode: 0, stoppedBy: undefined });
    t.is((await shell.run('true & sleep 5 & kill $!; wait; echo {}', { tty: false })).output, '{}\n');
    t.regex((await shell.run('echo $-')).text, /m/);
  });
}

for (const via of [undefined, ['env']]) {
  onLinux('vim')(`tty false: an editor is ended, with the cause${via ? ', far away' : ''} (slow)`, async (t) => {
    const { shell } = await openShell(t, 'bash', { via });
    const result = await shell.run('vim -u NONE -n file | cat >/dev/null; echo next', { tty: false });
    t.regex(result.text, /an editor or pager wanted the terminal.*next/s);
  });
}

needing('bash')('interrupting a command with tty false spares the job that an earlier one has left', async (t) => {
  const { shell } = await openShell(t, 'bash');
  await shell.run(`"${process.execPath}" -e "setTimeout(() => {}, 60000)" &`, { tty: false });
  await shell.run('sleep 60', { tty: false, timeoutMs: 150 });
  t.is((await shell.run('kill -0 $!')).exitCode, 0);
});

needing('bash')('a command that close() kills is no success, even if the shell says so', async (t) => {
  const { shell } = await openShell(t, 'bash');
  const command = shell.start(`trap 'exit 0' HUP; echo up; sleep 60`);
  await command.wait({ pattern: 'up', until: [] });
  await shell.close();
  t.is((await command.result).exitCode, 129);
});

onLinux('bash')('a SIGURG that a carrier passes on stops no command', async (t) => {
  const { shell } = await openShell(t, 'bash', { via: ['env'] });
  t.like(await shell.run(`sh -c 'kill -URG $PPID'; echo done`), { text: 'done\n', exitCode: 0 });
});
