import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { PTYRX } from '../../helpers/built.js';
import { execute, isAlive, scratchFolder } from '../../helpers/system.js';

function project(t, ...names) {
  const cwd = scratchFolder(t);
  const env = { XDG_RUNTIME_DIR: cwd, PTYRX_PROJECT: cwd, SHELL: 'bash' };
  const shell = (args, more = {}) =>
    execute(process.execPath, [PTYRX, 'shell', ...args], { cwd, env: { ...env, ...more } });
  const ask = async (args, more) => JSON.parse((await shell([...args, '--json'], more)).stdout);
  t.teardown(() => Promise.all(names.map((name) => shell(['close', name]))));
  return { cwd, env, shell, ask, folder: join(cwd, `ptyrx-keeper-${process.getuid()}`) };
}

test.serial('state lasts from call to call, with the exit code or 75 (slow)', async (t) => {
  const { shell, ask } = project(t, 'work');
  const pid = Number((await ask(['run', 'work', 'A=42; echo $$'])).text);
  t.like(await shell(['run', 'work', 'read -p "Go? " a; echo $A$a; (exit 7)']), { code: 75 });
  const answered = await shell(['send', 'work', 'y\n']);
  t.regex(answered.stdout, /42y/);
  t.is(answered.code, 7);
  await shell(['close', 'work']);
  t.false(await isAlive(pid));
});

test.serial('clients that come at once share a keeper, and each shell has its own environment (slow)', async (t) => {
  const names = ['a', 'b', 'c', 'd'];
  const { ask, folder } = project(t, ...names);
  const replies = await Promise.all(
    names.map((name) => ask(['run', name, 'echo ${!ONLY_*} $PPID'], { [`ONLY_${name}`]: '1' })),
  );
  const keeper = replies[0].text.split(' ')[1];
  t.deepEqual(
    replies.map(({ text }) => text),
    names.map((name) => `ONLY_${name} ${keeper}`),
  );
  t.is(readdirSync(folder).length, 1);
  t.deepEqual((await ask(['list', '--via', 'env'])).shells, []);
});

test.serial('a keeper that dies is reported, and its socket is cleared (slow)', async (t) => {
  const { shell, ask } = project(t, 'work');
  t.regex((await shell(['run', 'work', 'kill -9 $PPID; read'])).stderr, /keeper has died/);
  t.is((await ask(['run', 'work', 'echo again'])).text, 'again\n');
});

test.serial('a folder that is open to others is refused', async (t) => {
  const { shell, folder } = project(t);
  mkdirSync(folder);
  chmodSync(folder, 0o755);
  t.regex((await shell(['list'])).stderr, /open to others/);
});

test.serial('a person types a password that is in no reply, and detaches (slow)', async (t) => {
  const { cwd, env, ask } = project(t, 'work');
  t.regex((await ask(['run', 'work', 'read -sp "Password: " p; echo "${#p} characters"'])).advice, /shell attach work/);
  const person = await Terminal.launch(process.execPath, [PTYRX, 'shell', 'attach', 'work'], {
    cwd,
    env,
    timeoutMs: 60_000,
  });
  t.teardown(() => person.close());
  await person.waitForText('Password:');
  await person.type('sesame\n');
  await person.waitForText('6 characters');
  await person.write('\x1d');
  await person.waitForExit();
  t.false(person.screen.modes.alternateScreen);
  t.regex((await ask(['wait', 'work'])).text, /^(?!.*sesame).*6 characters/s);
});
