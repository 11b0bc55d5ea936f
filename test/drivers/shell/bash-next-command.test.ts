import test from 'ava';
import { BASH } from '../../../drivers/shell/dialects/bash/dialect.js';
import { checkSteps, openShell } from '../../helpers/shells.js';

const HOOKS = [
  'PROMPT_COMMAND="$PROMPT_COMMAND; n=\\$((n + 1))"',
  'PROMPT_COMMAND="$PROMPT_COMMAND ;n=\\$((n + 1))"',
  'PROMPT_COMMAND="$PROMPT_COMMAND && n=\\$((n + 1))"',
  'PROMPT_COMMAND="n=\\$((n + 1)); $PROMPT_COMMAND"',
  'PROMPT_COMMAND="true && $PROMPT_COMMAND; n=\\$((n + 1))"',
  "PROMPT_COMMAND+='n=$((n + 1))'",
];

for (const [where, via] of [['local'], ['via', ['env']]] as const) {
  test(`${where}: a hook runs once at each prompt, however it was added`, async (t) => {
    const opened = await openShell(t, 'bash', { via });
    for (const hook of HOOKS) {
      await checkSteps(t, opened, [
        { run: 'PROMPT_COMMAND=' },
        { run: `n=0; ${hook}` },
        { run: 'echo $n', text: '1\n' },
        { run: 'echo $n', text: '2\n' },
      ]);
    }
  });

  test(`${where}: a terminal that was left non-blocking blocks again`, async (t) => {
    const each = (code) => `perl -MFcntl -e 'for (*STDIN, *STDOUT, *STDERR) { ${code} }'`;
    await checkSteps(t, await openShell(t, 'bash', { via }), [
      { run: each('fcntl($_, F_SETFL, O_RDWR | O_NONBLOCK)'), exitCode: 0 },
      { run: each('print fcntl($_, F_GETFL, 0) & O_NONBLOCK'), text: '000' },
      { run: 'exec >file' },
      { run: 'echo filed', text: '' },
      { run: 'cat file >&2; tty >&2', matches: '^filed\n/dev/(pts/|ttys)' },
    ]);
  });

  test(`${where}: TMOUT does not end an idle shell`, async (t) => {
    const { shell } = await openShell(t, 'bash', { via });
    await shell.run('V=kept; declare -rx TMOUT=1');
    // Another shell times the wait, with the same setting.
    await (await openShell(t)).shell.run('TMOUT=1; read; read -t 0.3');
    t.is((await shell.run('echo $V $TMOUT')).text, 'kept 1\n');
  });

  test(`${where}: Ctrl+S does not hide the end`, async (t) => {
    const command = (await openShell(t, 'bash', { via })).shell.run('echo asking; read x; echo done');
    await command.wait({ pattern: 'asking', until: [] });
    command.write('\x13a\n');
    t.regex((await command).text, /done\n$/);
  });
}

test('a background job that listens on the terminal keeps running', async (t) => {
  const { shell } = await openShell(t);
  const listener = "process.stdin.resume(); setImmediate(() => fs.writeFileSync('up', ''))";
  await shell.run(`'${process.execPath}' -e "${listener}" & until [ -e up ]; do sleep 0.02; done`);
  for (let round = 0; round < 20; round++) await shell.run('sleep 0.005');
  t.regex((await shell.run('jobs')).text, /Running/);
});

test('the pipes can be removed again and again', async (t) => {
  const removal = { run: 'rm -r "$__ptyrx_folder"', exitCode: 0, shellExited: false };
  const steps = [{ run: 'V=kept' }, removal, removal, removal, removal, { run: 'echo $V', text: 'kept\n' }];
  await checkSteps(t, await openShell(t), steps);
});

test('a command that removes the prompt hook and is cut short by an error still ends', async (t) => {
  await checkSteps(t, await openShell(t), [
    { run: 'unset PROMPT_COMMAND; kill -INT $$; sleep 600', exitCode: 'nonzero', shellExited: false },
    { run: 'echo ok', text: 'ok\n' },
  ]);
});

test('a line for the prompt that has lost its start, as to a late SIGINT, costs no shell', async (t) => {
  const cuts = [...BASH.arm.matchAll(/["'\\]|\(\(|{/g)].flatMap(({ index }) => [index, index + 1]);
  await Promise.all(
    [...new Set(cuts)].map(async (cut) =>
      checkSteps(t, await openShell(t), [
        { run: `V=kept; read -rn ${cut} <"$__ptyrx_folder/prompt"`, exitCode: 0 },
        { run: 'echo $V', text: 'kept\n', shellRestarted: false },
      ]),
    ),
  );
});

test('a long text arrives byte for byte, and leaves the locale alone', async (t) => {
  await checkSteps(t, await openShell(t), [
    {
      run: `A='${'é\x01\x7f\\ \n'.repeat(20_000)}'; echo \${#A}; printf %s "$A" | wc -c | tr -d ' '`,
      text: '120000\n140000\n',
    },
  ]);
});

test('a bash that replaces ours reads the terminal', async (t) => {
  const command = (await openShell(t)).shell.run("PS1='inner> ' exec bash --norc");
  await command.wait({ pattern: 'inner> ', until: [] });
  command.write('exit 5\n');
  t.like(await command, { exitCode: 5, shellExited: true });
});
