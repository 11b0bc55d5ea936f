import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { relative } from 'node:path';
import test from 'ava';
import { Shell, Terminal } from 'ptyrx';
import { runScript, scratchFolder } from '../../helpers/system.js';

async function run(t, file, args, options) {
  const terminal = await Terminal.launch(file, args, { cols: 500, ...options });
  t.teardown(() => terminal.close());
  await terminal.waitForExit();
  return { terminal, lines: terminal.screen.text().trimEnd().split('\n') };
}

test.serial('isolate gives a home, a working folder and XDG folders, with the files, and removes them', async (t) => {
  process.env.ZDOTDIR = '/elsewhere';
  const script =
    '#!/bin/sh\necho "$HOME"; pwd; echo "$XDG_CONFIG_HOME|$ZDOTDIR|$OWN"; cat .config/app/rc; ls -d empty "$XDG_STATE_HOME"; mkdir -p a/b; chmod 500 a';
  const files = { 'run.sh': script, '.config/app/rc': Buffer.from('é\n'), 'empty/': '' };
  const { terminal, lines } = await run(t, './run.sh', [], { isolate: { files }, env: { ...process.env, OWN: '1' } });
  const { home } = terminal;
  t.deepEqual(lines.slice(0, 4), [home, home, `${home}/.config||1`, 'é']);
  t.regex(lines.slice(4).join(' '), /(?=.*empty)(?=.*\.local\/state)(?!.*No such)/);
  await terminal.close();
  t.false(existsSync(home));
});

test("cwd and env stand, and a program's relative path starts where the test is", async (t) => {
  const cwd = scratchFolder(t);
  const given = await run(t, 'sh', ['-c', 'echo "$XDG_CACHE_HOME"; ls -A'], {
    isolate: true,
    cwd,
    env: { XDG_CACHE_HOME: '/own' },
  });
  t.deepEqual(given.lines, ['/own']);
  const node = `./test/../${relative('.', process.execPath)}`;
  t.deepEqual((await run(t, node, ['-p', 'String(6 * 7)'], { isolate: true })).lines, ['42']);
});

test('a file outside the home is refused, and nothing is left after a failure or without close()', async (t) => {
  for (const name of ['../x', '/etc/x', 'a/../../x', '~/.apprc'])
    await t.throwsAsync(Terminal.launch('true', [], { isolate: { files: { [name]: '' } } }), {
      instanceOf: RangeError,
    });
  await t.throwsAsync(Terminal.launch('true', [], { isolate: { '.apprc': '' } }), {
    message: /no option ".apprc".*files/,
  });
  await t.throwsAsync(Terminal.launch('true', [], { isolated: true }), { message: /Did you mean `isolate`/ });
  await t.throwsAsync(Terminal.launch('true', [], { isolate: { files: { 'a/': 'text' } } }), {
    message: /is a folder/,
  });
  await t.throwsAsync(Shell.open({ isolate: true }), { instanceOf: TypeError });
  const folder = scratchFolder(t);
  const script = `import { Terminal } from 'ptyrx'; process.env.TMPDIR = '${folder}';
    await Terminal.launch('no-such-program', [], { isolate: true }).catch((error) => console.log(error.code));
    console.log((await Terminal.launch('true', [], { isolate: true })).home.startsWith('${folder}'));`;
  t.is((await runScript(script)).stdout, 'PROGRAM_NOT_FOUND\ntrue\n');
  t.deepEqual(readdirSync(folder), []);
});

test('isolate keeps only what is named, and where toolchains are installed', async (t) => {
  const HOME = scratchFolder(t);
  mkdirSync(`${HOME}/.rustup`);
  const script = `import { Terminal } from 'ptyrx';
    for (const name of ['RUSTUP_HOME', 'PYENV_ROOT']) delete process.env[name];
    Object.assign(process.env, { HOME: '${HOME}', KUBECONFIG: 'k', NAMED: 'n', GIVEN: 'g' });
    for (const options of [{ inheritEnv: ['NAMED'] }, { env: { GIVEN: 'g' } }]) {
      const args = ['-c', 'echo "$KUBECONFIG|$NAMED|$GIVEN|$RUSTUP_HOME|$PYENV_ROOT"'];
      const terminal = await Terminal.launch('sh', args, { isolate: true, stdout: 'pipe', ...options });
      process.stdout.write((await terminal.waitForExit()).stdout);
    }`;
  t.is((await runScript(script)).stdout, `|n||${HOME}/.rustup|\n||g|${HOME}/.rustup|\n`);
});

test('the home goes although a daemon still writes in it', async (t) => {
  const daemon = `require('child_process').spawn('sh', ['-c', 'while echo >f$((i+=1)); do sleep 0; done'], { detached: true, stdio: 'ignore' }).unref();
    while (!require('fs').existsSync('f20'));`;
  const { terminal } = await run(t, process.execPath, ['-e', daemon], { isolate: true });
  await terminal.close();
  t.false(existsSync(terminal.home));
});
