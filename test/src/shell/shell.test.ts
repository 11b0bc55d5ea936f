import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Shell } from 'ptyrx';
import { lastValueFrom, toArray } from 'rxjs';
import { needing, pathOf, UNIX_SHELLS } from '../../helpers/programs.js';
import { checkSteps, familyOf, openShell } from '../../helpers/shells.js';
import { isAlive, runScript, scratchFolder } from '../../helpers/system.js';

test.serial('1,000 commands queued at once each return exactly their own output (slow)', async (t) => {
  const { shell } = await openShell(t);
  const results = await Promise.all(Array.from({ length: 1000 }, (_, index) => shell.run(`echo ${index}`)));
  t.deepEqual(
    results.map(({ output }) => output),
    Array.from({ length: 1000 }, (_, index) => `${index}\r\n`),
  );
});

test.serial('1,000,000 lines of 76 characters arrive exactly through line and completed (slow)', async (t) => {
  const { shell, home } = await openShell(t);
  const lines = Array.from({ length: 1e6 }, (_, index) => String(index).padEnd(76, '.'));
  writeFileSync(join(home, 'lines'), `${lines.join('\n')}\n`);
  const heard = [];
  const command = shell.run('cat lines').on('line', (text) => heard.push(text));
  const [completed] = await once(command, 'completed');
  const expected = `${lines.join('\r\n')}\r\n`;
  t.true(heard.join('') === expected && completed === expected && (await command).output === expected);
  t.true(shell.screen.text().includes(lines.at(-1)));
  t.is(command.getUnretrievedOutput(), '');
});

test.serial('past the limit the ends are kept, while lines and the file have everything', async (t) => {
  const { shell, home } = await openShell(t, 'bash', { maxOutputBytes: 20 });
  const outputFile = join(home, 'all');
  let heard = '';
  const result = await shell.run('seq 1000', { outputFile }).on('line', (text) => {
    heard += text;
  });
  t.like(result, {
    output: '1\r\n2\r\n3\r\n499\r\n1000\r\n',
    omittedBytes: 4873,
    text: '1\n2\n3\n4\n[4873 bytes omitted]\n99\n1000\n',
  });
  t.is(heard.length, 4893);
  t.is(readFileSync(outputFile, 'utf8'), heard);
  await t.throwsAsync(shell.run('touch ran', { outputFile: join(home, 'no/file') }).result, { name: 'FileError' });
  t.false(existsSync(join(home, 'ran')));
});

test.serial('every habit is served', async (t) => {
  const { shell } = await openShell(t);
  const command = shell.run("stty -echo; printf 'a\\342\\202'; read; printf '\\254'");
  const parts = [];
  for await (const text of command) parts.push(text) === 1 && command.write('\n');
  t.deepEqual(parts, ['a', '€']);
  t.is(String(Buffer.concat(await lastValueFrom(command.output$.pipe(toArray())))), 'a€');
  t.deepEqual([command.isDone, command.write('late')], [true, false]);

  const started = await (async () => shell.start('sleep 600'))();
  await started[Symbol.asyncDispose]();
  t.is((await started.result).stoppedBy, 'interrupt');
  await shell[Symbol.asyncDispose]();
  t.false(await isAlive(shell.pid));
});

test.serial('a loop that lags holds the command back, and loses nothing', async (t) => {
  const { shell } = await openShell(t, 'bash', { maxOutputBytes: 1000 });
  const command = shell.run('yes 123456789 | head -n 2000000');
  let length = 0;
  for await (const text of command) {
    if (length === 0) t.is((await command.wait({ timeoutMs: 1000 })).reason, 'timeout');
    length += text.length;
  }
  t.is(length, 22_000_000);
});

test.serial('text that no shell can take is refused', async (t) => {
  const { shell } = await openShell(t);
  await t.throwsAsync(shell.run('a\0b').result, {
    name: 'ShellError',
    code: 'BAD_COMMAND',
    message: /NUL byte at index 1/,
  });
  await t.throwsAsync(shell.run('x'.repeat(9 * 2 ** 20)).wait(), { code: 'BAD_COMMAND', message: /limit is 8388608/ });
  t.throws(() => shell.start('\0'), { code: 'BAD_COMMAND' });
  t.throws(() => shell.start('true', { timeoutMs: -1 }), { instanceOf: RangeError });
  t.true(
    (
      await shell
        .run('echo ok')
        .catch(() => {})
        .finally(() => {})
    ).durationMs > 0,
  );
});

for (const name of [...UNIX_SHELLS, 'pwsh']) {
  needing(name)(`${name}: the screen shows the commands, and no plumbing`, async (t) => {
    const { shell } = await openShell(t, name);
    await shell.run('echo one');
    await shell.run('echo two # \x1b[2J\necho three');
    t.regex(shell.screen.text(), /^\$ echo one\none\n\$ echo two # \^\[\[2J\necho three\ntwo\nthree\n\$?\n+$/);
  });

  needing(name)(`${name}: history is untouched, and no rc file is read by default`, async (t) => {
    const home = scratchFolder(t);
    const history = 'old\n'.repeat(3000);
    for (const file of ['.bash_history', '.zsh_history']) writeFileSync(join(home, file), history);
    for (const file of ['.bashrc', '.zshrc', '.zshenv', '.profile'])
      writeFileSync(join(home, file), 'echo >~/was-read');
    const rcText = {
      bash: 'HISTFILE=~/.bash_history; set -o history; PROMPT_COMMAND="history -a"',
      zsh: 'HISTFILE=~/.zsh_history; SAVEHIST=10; setopt inc_append_history',
    }[name];
    const other = await openShell(t, name, { rcText: rcText?.replaceAll('~', `'${home}'`) });
    for (const shell of [(await openShell(t, name, { env: { HOME: home } })).shell, other.shell]) {
      await shell.run('echo secret');
      await shell.run('exit');
    }
    t.deepEqual(
      ['.bash_history', '.zsh_history'].map((file) => readFileSync(join(home, file), 'utf8') === history),
      [true, true],
    );
    t.deepEqual(
      readdirSync(home, { recursive: true }).filter((file) => /was-read|fish_history|history\.txt/.test(file)),
      [],
    );
  });
}

const STARSHIP = {
  bash: 'eval "$(starship init bash)"',
  zsh: 'eval "$(starship init zsh)"',
  fish: 'starship init fish | source',
};
for (const name of UNIX_SHELLS) {
  needing(
    name,
    'starship',
    'python3',
  )(`${name}: results are exact under starship, and in a Python venv (slow)`, async (t) => {
    const env = { PATH: `${join(pathOf('starship'), '..')}:${process.env.PATH}` };
    const opened = await openShell(t, name, { rcText: STARSHIP[familyOf(name)], env });
    await checkSteps(t, opened, [
      { run: 'printf a', output: 'a', exitCode: 0 },
      { run: `'${pathOf('python3')}' -m venv --without-pip v`, output: '', exitCode: 0 },
      { run: `source v/bin/activate${familyOf(name) === 'fish' ? '.fish' : ''}`, output: '' },
      { run: "python -c 'import sys; print(sys.prefix); exit(3)'", output: `${opened.home}/v\r\n`, exitCode: 3 },
      { run: 'deactivate', output: '' },
      { run: 'echo ok', output: 'ok\r\n', exitCode: 0 },
    ]);
    t.regex(opened.shell.screen.text(), /❯ echo ok\nok/);
  });
}

needing('pwsh')('pwsh: output, exit codes, state, syntax errors and exit', async (t) => {
  await checkSteps(t, await openShell(t, 'pwsh'), [
    { run: "sh -c 'exit 7'", text: '', exitCode: 7 },
    { run: 'Get-Item absent', matches: 'Cannot find path', exitCode: 1 },
    { run: "try { throw 1 } catch {}; sh -c 'exit 6'", exitCode: 6 },
    { run: "sh -c 'exit 6'; Get-Item absent", exitCode: 1 },
    { run: "begin { 'a' } end { 'b' }", text: 'a\nb\n', exitCode: 0 },
    { run: "process { 'c' }", text: 'c\n', exitCode: 0 },
    { run: 'break', exitCode: 0 },
    { run: "'ok'", output: 'ok\r\n', exitCode: 0 },
    { run: "Write-Host -NoNewline 'é!\ta'", text: 'é!\ta' },
    { run: "[pscustomobject]@{ Name = 'row' }", matches: 'Name\n----\nrow\n', exitCode: 0 },
    { run: "@'\nit's\n'@\n# note", text: "it's\n", exitCode: 0 },
    { run: 'cd /usr; $a = 1; $env:B = "it\'s"; function f { "$a$env:B" }', text: '', cwd: '/usr' },
    { run: 'f', text: "1it's\n" },
    { run: 'echo "half open', matches: 'missing the terminator', exitCode: 1 },
    { run: "throw 'no'; 'unseen'", matches: 'no\n$', exitCode: 1 },
    {
      run: "$ErrorActionPreference = 'Stop'; Set-StrictMode -Version Latest; Get-Item absent; 'unseen'",
      exitCode: 1,
      shellExited: false,
    },
    { run: `'${'x'.repeat(1e6)}'.Length`, text: '1000000\n', exitCode: 0 },
    { run: 'function prompt { "noise" }; return', text: '', exitCode: 0 },
    { run: 'exit 5', exitCode: 5, shellExited: true },
    { run: '$env:B', text: "it's\n", cwd: '/usr' },
  ]);
});

test.serial('a shell that never comes back to its prompt is replaced, and the command is refused', async (t) => {
  const { shell } = await openShell(t, 'bash', { startTimeoutMs: 3000 });
  await shell.run("export A=kept; PROMPT_COMMAND='sleep 600'");
  await t.throwsAsync(shell.run('touch ran').result, { code: 'START_TIMEOUT', message: /this command was not run/ });
  t.is((await shell.run('echo $A ra?')).text, 'kept ra?\n');
});

test.serial('the default is $SHELL if it is supported, else bash', async (t) => {
  const nameWith = async (SHELL) => (await openShell(t, 'bash', { shell: undefined, env: { SHELL } })).shell.name;
  t.is(await nameWith('/bin/tcsh'), 'bash');
  t.is(await nameWith('/absent/zsh'), 'bash');
  t.is(await nameWith(pathOf('zsh')), pathOf('zsh') ? 'zsh' : 'bash');
  await t.throwsAsync(Shell.open({ shell: 'tcsh' }), { code: 'UNSUPPORTED_SHELL', message: /bash, zsh, fish, pwsh/ });
  await t.throwsAsync(Shell.open({ shell: '/absent/bash' }), { code: 'PROGRAM_NOT_FOUND' });
  await t.throwsAsync(Shell.open({ via: 'ssh host' }), { instanceOf: TypeError });
});

test.serial('a start-up that fails or never ends shows the screen', async (t) => {
  await t.throwsAsync(openShell(t, 'bash', { rcText: 'echo broken; exit 3' }), {
    code: 'START_FAILED',
    message: /code 3.*│ broken/s,
  });
  const error = await t.throwsAsync(
    openShell(t, 'bash', { rcText: "printf 'Update? '; sleep 600", startTimeoutMs: 2000 }),
    {
      code: 'START_TIMEOUT',
      message: /│ Update\?/,
    },
  );
  t.is(error.screen.text().trim(), 'Update?');
});

test.serial('when the shell dies, every pending call settles', async (t) => {
  const { shell } = await openShell(t);
  const running = shell.run('echo started; sleep 600');
  const queued = shell.run('echo next');
  await running.wait({ pattern: 'started' });
  const waiting = running.wait();
  process.kill(shell.pid, 'SIGKILL');
  t.like(await running, { signal: 'SIGKILL', shellExited: true, text: 'started\n' });
  t.is((await waiting).reason, 'completed');
  t.like(await queued, { text: 'next\n', shellExited: false });

  process.kill(shell.pid, 'SIGKILL');
  t.like(await shell.run('echo once >>log; cat log'), { text: 'once\n', shellExited: false });
  process.kill(shell.pid, 'SIGINT');
  t.like(await shell.run('echo twice >>log; cat log'), { text: 'once\ntwice\n', shellExited: false });
});

test.serial('with restart off, an exit is final', async (t) => {
  const { shell } = await openShell(t, 'bash', { restart: false });
  const [exit, queued] = [shell.run('exit 2'), shell.run('true')];
  t.like(await exit, { exitCode: 2, shellExited: true });
  await t.throwsAsync(queued.result, { code: 'CLOSED', message: /restart is off/ });
});

test.serial('close settles what is pending, and leaves nothing', async (t) => {
  const { shell } = await openShell(t);
  const [folder, job] = (
    await shell.run(`echo "$__ptyrx_folder"; (trap '' HUP TERM INT; exec sleep 600) & echo $!`)
  ).text
    .trim()
    .split('\n');
  t.deepEqual([existsSync(folder), await isAlive(job)], [true, true]);
  const [running, queued] = [shell.run('echo started; sleep 600'), shell.run('true')];
  await running.wait({ pattern: 'started' });
  await Promise.all([shell.close(), shell.close()]);
  t.like(await running, { shellExited: true });
  await t.throwsAsync(queued.result, { code: 'CLOSED' });
  await t.throwsAsync(shell.run('true').result, { code: 'CLOSED' });
  shell.resize(50, 10);
  t.regex(shell.screen.text(), /started/);
  t.deepEqual([existsSync(folder), await isAlive(job), await isAlive(shell.pid)], [false, false, false]);
});

test.serial('resize reaches the command and the screen', async (t) => {
  const { shell } = await openShell(t, 'bash', { cols: 100, rows: 10 });
  t.is((await shell.run('stty size')).text, '10 100\n');
  shell.resize(40, 5);
  t.is((await shell.run('stty size')).text, '5 40\n');
  t.like(shell.screen, { cols: 40, rows: 5 });
});

test.serial('after close, Node exits by itself, and a refused command that nobody awaits is no crash', async (t) => {
  const script = `import { Shell } from 'ptyrx'; const shell = await Shell.open({ shell: 'bash' });
    shell.run('\\0'); shell.run('echo a').on('line', () => { throw new Error('from a listener'); });
    shell.run('sleep 600', { timeoutMs: 1e6 }).wait({ timeoutMs: 1e6 }).catch(() => {}); shell.run('queued');
    await shell.start('x', { signal: AbortSignal.abort() }).result; await shell.close(); console.log('done');`;
  t.like(await runScript(script), { code: 0, stdout: 'done\n' });
});
