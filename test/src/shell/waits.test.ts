import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Shell } from 'ptyrx';
import { filter, firstValueFrom } from 'rxjs';
import { needing, onLinux, pathOf, UNIX_SHELLS } from '../../helpers/programs.js';
import { familyOf, openShell } from '../../helpers/shells.js';
import { isAlive, ROOT } from '../../helpers/system.js';

// Only Linux can tell what a process is blocked on.
const python = (code) => `'${pathOf('python3')}' -c '${code}'`;

for (const [title, program, command, reason, prompt, answer, result] of [
  ['read', 'bash', () => 'read -p "Name: " x; echo "hi $x"', 'input', /^Name: $/, 'Ann\n', /^Name: Ann\nhi Ann\n$/],
  ['read -s', 'bash', () => 'read -sp "Key: " x; echo "got $x"', 'password', /^Key: $/, 'pw\n', /^Key: got pw\n$/],
  ['a reader in a pipeline', 'bash', () => 'head -n 1 | tr a-z A-Z', 'input', /^$/, 'a\n', /^a\nA\n$/],
  ["Python's input", 'python3', () => python('print(input("Name: ") * 2)'), 'input', /^Name: $/, 'a\n', /\naa\n$/],
  [
    "Python's getpass",
    'python3',
    () => python('import getpass; print(len(getpass.getpass()))'),
    'password',
    /^Password: $/,
    'abc\n',
    /^Password: \n3\n$/,
  ],
  [
    'select',
    'python3',
    () => python('import select; print(end="? ", flush=True); select.select([0], [], []); print("woke")'),
    'input',
    /^\? $/,
    '\n',
    /woke/,
  ],
  [
    'poll',
    'python3',
    () =>
      python(
        'import select; p = select.poll(); p.register(0, select.POLLIN); print(end="? ", flush=True); p.poll(); print("woke")',
      ),
    'input',
    /^\? $/,
    '\n',
    /woke/,
  ],
  ['the Node REPL', 'node', () => 'node', 'input', /> $/, '6 * 7\r.exit\r', /\n42\n/],
  ['less', 'less', () => `seq 100 | '${pathOf('less')}'`, 'fullscreen', /^1\n2\n.*23\n:$/s, 'q', /^$/],
  ['less -X', 'less', () => `seq 100 | '${pathOf('less')}' -X`, 'input', /23\n:$/, 'q', /23\n$/],
  [
    'vim',
    'vim',
    () => `'${pathOf('vim')}' -u NONE -i NONE -n f; cat f`,
    'fullscreen',
    /~/,
    'iword\x1b:wq\r',
    /^word\n$/,
  ],
]) {
  onLinux(program)(`${title} gives ${reason}, and can be answered`, async (t) => {
    const running = (await openShell(t, 'bash', { env: { LESS: undefined } })).shell.run(command());
    let wait = await running.wait();
    // A program may listen to the terminal for a moment before it shows its prompt.
    if (wait.reason === 'input' && !prompt.test(wait.text))
      wait = { ...(await running.wait({ pattern: prompt })), reason: (await running.wait()).reason };
    t.regex(wait.text, prompt);
    t.is(wait.reason, reason);
    running.write(answer);
    t.regex((await running).text, result);
  });
}

onLinux('node')('typed keys arrive one to a read, and those left over never run', async (t) => {
  const { shell, home } = await openShell(t);
  const command = shell.run(`node '${join(ROOT, 'test/fixtures/programs/list-reads.js')}'`);
  await command.wait({ pattern: 'ready\n' });
  command.type('ab\n');
  command.press('ArrowDown', 'ArrowDown', 'q');
  command.type('\ntouch ran\n'.repeat(10));
  const { reason, text } = await command.wait();
  t.is(reason, 'completed');
  t.true(text.startsWith(JSON.stringify(['a', 'b', '\r', '\x1b[B', '\x1b[B'])), text);
  t.is((await shell.run('echo ok')).text, 'ok\n');
  t.false(existsSync(join(home, 'ran')));
  t.false(command.type('late'));
});

onLinux('bash')('what the text looks like decides nothing', async (t) => {
  const { shell } = await openShell(t);
  for (const text of ["printf 'Password: '; sleep 30", "stty -echo; printf 'Password: '; sleep 30 | cat"]) {
    const command = shell.run(text);
    t.deepEqual(await command.wait({ pattern: ': ' }), { reason: 'pattern', text: 'Password: ' });
    t.deepEqual(await command.wait({ timeoutMs: 400 }), { reason: 'timeout', text: '' });
    t.like(await command.interrupt(), { signal: 'SIGINT', stoppedBy: 'interrupt' });
  }
});

onLinux('bash')(
  'each wait gives the lines that are new or redrawn, and an answer is not asked for twice',
  async (t) => {
    const command = (await openShell(t)).shell.run(
      "printf 'a\\nb 1%%\\nc\\n'; read; printf '\\033[3Ab 9%%\\n\\n\\n'; read -p '? '; sleep .2; echo end",
    );
    t.deepEqual(await command.wait(), { reason: 'input', certain: true, text: 'a\nb 1%\nc\n' });
    command.press('Enter');
    t.deepEqual(await command.wait(), { reason: 'input', certain: true, text: 'b 9%\n\n? ' });
    command.write('y\n');
    t.deepEqual(await command.wait(), { reason: 'completed', text: '? y\nend\n' });
    t.deepEqual(await command.wait({ pattern: /^/ }), { reason: 'completed', text: '' });
  },
);

onLinux('bash')('keys that end a command count as sent', async (t) => {
  const { shell } = await openShell(t);
  for (let round = 0; round < 40; round++) {
    const command = shell.run('read -rn1');
    await command.wait();
    t.true(command.type('y\n'));
    await command;
  }
});

onLinux('bash')('an unfinished line comes again with its end', async (t) => {
  for (const rest of ['', 'seq 100']) {
    const command = (await openShell(t)).shell.run(`printf abc; read -s; echo; ${rest}`);
    t.is((await command.wait()).text, 'abc');
    command.press('Enter');
    t.regex((await command.wait()).text, /^abc\n(1\n|$)/);
  }
});

onLinux('node')('a server that listens for keys does not cut short a wait for a pattern', async (t) => {
  const { shell } = await openShell(t);
  const server = shell.start(
    `node -e "process.stdin.resume(); console.log('starting'); setTimeout(() => console.log('ready on 80'), 600)"`,
  );
  t.deepEqual(await server.wait({ pattern: /ready on \d+/g }), { reason: 'pattern', text: 'starting\nready on 80\n' });
  t.is((await server.wait({ until: [], timeoutMs: 300 })).reason, 'timeout');
  await t.throwsAsync(server.wait({ until: ['done'] }), { instanceOf: RangeError });
});

onLinux('bash')('the order of reasons', async (t) => {
  const command = (await openShell(t)).shell.run("printf '\\033[?1049hKey: '; read -s");
  const reasonOf = async (options) => (await command.wait(options)).reason;
  t.is(await reasonOf({ pattern: 'Key' }), 'pattern');
  t.is(await reasonOf({ pattern: 'never' }), 'password');
  t.is(await reasonOf({ until: ['fullscreen', 'input'] }), 'fullscreen');
  t.is(await reasonOf({ until: ['input'] }), 'input');
});

test.serial('a command that is killed on the alternate screen does not leave the next one there', async (t) => {
  const { shell } = await openShell(t);
  const command = shell.run("printf '\\033[?1049h'; sleep 600");
  t.is((await command.wait()).reason, 'fullscreen');
  await command.interrupt();
  t.is((await shell.run('sleep .5').wait()).reason, 'completed');
  t.false(shell.screen.modes.alternateScreen);
});

for (const name of [...UNIX_SHELLS, 'pwsh']) {
  const on = (title, body) => needing(name)(`${name}: ${title}`, async (t) => body(t, await openShell(t, name)));
  const isUsable = async (t, shell) =>
    t.like(await shell.run('echo ok'), { text: 'ok\n', exitCode: 0, shellExited: false });

  on('input that is left unread never runs', async (t, { shell, home }) => {
    for (const unread of ['touch ran\n', 'touch ran', 'touch ran\n'.repeat(20_000)]) {
      const command = shell.run("sh -c 'read x'");
      command.write(`answer\n${unread}`);
      await command;
      command.write('touch ran\n');
      await isUsable(t, shell);
    }
    t.like(await shell.run("sh -c 'read x; echo $x'", { timeoutMs: 200 }), { stoppedBy: 'timeout' });
    t.false(existsSync(join(home, 'ran')));
  });

  on('an interrupt escalates, drops the rest of the command, and keeps the shell', async (t, { shell, home }) => {
    const { pid } = shell;
    const command = shell.run(`sh -c 'trap "" INT TERM; echo $$; exec sleep 600'; touch ran`);
    const job = Number((await command.wait({ pattern: /\d\n/ })).text);
    t.like(await command.interrupt(), { stoppedBy: 'interrupt', shellExited: false });
    await isUsable(t, shell);
    t.deepEqual([shell.pid, job > 0, await isAlive(job), existsSync(join(home, 'ran'))], [pid, true, false, false]);
  });

  if (name !== 'pwsh') {
    on('an interrupt leaves no child of the job, and spares other jobs', async (t, { shell }) => {
      await shell.run('sleep 600 &');
      const command = shell.run(`sh -c 'sh -c "echo \\$\\$; exec sleep 600" & wait'`);
      const child = Number((await command.wait({ pattern: /\d\n/ })).text);
      await command.interrupt();
      t.deepEqual([child > 0, await isAlive(child)], [true, false]);
      t.like(await shell.run('wait; echo no', { timeoutMs: 200 }), { stoppedBy: 'timeout', shellExited: false });
      t.is((await shell.run('kill %1')).exitCode, 0);
    });
  }

  on('an interrupt ends a loop of builtins', async (t, { shell }) => {
    const loop = { fish: 'while true; end', pwsh: 'while ($true) {}' }[familyOf(name)] ?? 'while :; do :; done';
    t.like(await shell.run(loop, { timeoutMs: 50 }), { stoppedBy: 'timeout', shellExited: false, signal: 'SIGINT' });
    await isUsable(t, shell);
  });

  on('interrupting at a random moment, 200 times, never hangs or spoils the next result', async (t, { shell }) => {
    const texts = ['sleep 600', 'sleep 0.001', 'echo a', 'sleep 600 | cat', 'seq 20000; sleep 600'];
    let seed = 7;
    for (let round = 0; round < 200; round++) {
      const command = shell.run(texts[round % texts.length]);
      seed = (seed * 48_271) % 2_147_483_647;
      const moment = performance.now() + (seed % 1000) / (name === 'pwsh' ? 50 : 250);
      while (performance.now() < moment) await new Promise(setImmediate);
      t.false((await command.interrupt()).shellExited);
      t.like(await shell.run(`echo ${round}`), { output: `${round}\r\n`, exitCode: 0, shellExited: false });
    }
  });
}

for (const name of ['bash', 'zsh']) {
  onLinux(name)(`${name}: an interrupt under errexit, or of a read from a process, keeps the shell`, async (t) => {
    const { shell } = await openShell(t, name);
    await shell.run('sleep 600 | cat &');
    for (const text of [
      'set -euo pipefail; sleep 600',
      'set -e; x=$(sleep 600)',
      'while read x; do :; done < <(sleep 600)',
    ]) {
      const result = await shell.run(`${text}; echo no`, { timeoutMs: 200 });
      t.like(result, { stoppedBy: 'timeout', shellExited: false }, text);
      t.notRegex(result.text, /no|ptyrx/);
    }
    t.regex((await shell.run('echo "[$absent]"; jobs')).text, /^\[\]\n\[1\].*running/i);
  });
}

test.serial('a handler for SIGINT gets one signal, and time to clean up', async (t) => {
  const command = (await openShell(t)).shell.run(
    `node -e "let n = 0; process.on('SIGINT', () => n++ || setTimeout(() => (console.log('signals: ' + n), process.exit(1)), 300)); setTimeout(() => console.log('up'), 150); setInterval(() => {}, 1e6)"`,
  );
  await command.wait({ pattern: 'up' });
  t.regex((await command.interrupt()).text, /signals: 1$/m);
});

test.serial('a job that ignores SIGINT gets SIGTERM, and the command goes no further', async (t) => {
  const command = (await openShell(t)).shell.run(`sh -c "trap '' INT; echo started; exec sleep 600"; echo more`);
  await command.wait({ pattern: 'started' });
  const { signal, text } = await command.interrupt();
  t.is(signal, 'SIGTERM');
  t.notRegex(text, /more/);
});

test.serial('an interrupt works after the command has removed the prompt hook', async (t) => {
  // The job prints, not the shell. After a SIGINT in the middle of a fork, bash without a prompt hook can read its
  // terminal before it has it back, and exit.
  const command = (await openShell(t)).shell.run("unset PROMPT_COMMAND; sh -c 'echo started; exec sleep 600'");
  await command.wait({ pattern: 'started' });
  t.like(await command.interrupt(), { signal: 'SIGINT', shellExited: false });
});

test.serial('the last resort is to end the shell', async (t) => {
  const { shell } = await openShell(t);
  t.like(await shell.run("trap '' INT URG; while :; do read; done", { timeoutMs: 100 }), {
    stoppedBy: 'timeout',
    shellExited: true,
  });
  t.is((await shell.run('echo ok')).text, 'ok\n');
});

test.serial('an AbortSignal ends a running command, and takes a queued one out', async (t) => {
  const { shell, home } = await openShell(t);
  const controller = new AbortController();
  const { signal } = controller;
  const [running, queued] = [shell.run('echo started; sleep 600', { signal }), shell.run('touch ran', { signal })];
  await running.wait({ pattern: 'started' });
  controller.abort();
  t.like(await running, { stoppedBy: 'abort', signal: 'SIGINT' });
  t.like(await queued, { stoppedBy: 'abort', output: '' });
  t.like(await shell.run('touch ran', { signal }), { stoppedBy: 'abort' });
  t.like(await shell.run('true', { timeoutMs: Infinity }), { stoppedBy: undefined, exitCode: 0 });
  t.false(existsSync(join(home, 'ran')));
});

test('a first wait on a long backlog gives all its text, in order', async (t) => {
  const shell = await Shell.open({ shell: 'bash' });
  t.teardown(() => shell.close());
  const command = shell.start('seq 60000');
  const { text } = await command.result;
  const waits = await Promise.all([command.wait(), command.wait()]);
  t.true(waits.map((waited) => waited.text).join('') === text);
});

for (const [pattern, reason] of [
  [/^7$/m, 'pattern'],
  [/^59999\n60000\nready/m, 'pattern'],
  [/^60001$/m, 'input'],
]) {
  test(`a wait for ${pattern} searches the long backlog of a running command`, async (t) => {
    const { shell } = await openShell(t);
    const command = shell.start('seq 60000; read -p ready');
    await firstValueFrom(command.output$.pipe(filter(() => command.screen.find('ready') !== undefined)));
    const waited = await command.wait({ pattern });
    t.is(waited.reason, reason);
    t.is(waited.text.split('\n').length, 60_001);
  });
}

test('text is the text so far, with the unfinished line, and takes nothing from a wait', async (t) => {
  const { shell } = await openShell(t, 'bash', { env: { XDG_STATE_HOME: undefined } });
  const line = String.raw`printf 'one\n10%%\r20%%'; until [ -e go ]; do sleep 0.02; done; echo`;
  const commands = [shell.start(line, { background: true }), await shell.detach(line)];
  for (const command of commands) {
    await firstValueFrom(command.output$.pipe(filter(() => command.text.endsWith('20%'))));
    t.is(command.text, 'one\n20%');
    t.is((await command.wait({ timeoutMs: 0 })).text, 'one\n20%');
  }
  await shell.run('touch go');
  for (const command of commands) t.deepEqual([(await command.result).text, command.text], Array(2).fill('one\n20%\n'));
});
