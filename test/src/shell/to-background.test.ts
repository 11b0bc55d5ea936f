import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { commands, fromRecording, screen } from 'ptyrx';
import { filter, firstValueFrom, lastValueFrom, toArray } from 'rxjs';
import { needing } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { isAlive, scratchFolder } from '../../helpers/system.js';

for (const place of ['bash', 'bash via', 'dash', 'dash via', 'ash', 'ash via', 'zsh', 'fish 3', 'fish 4', 'pwsh']) {
  const name = place.replace(' via', '');
  const set = (value) => (name === 'pwsh' ? `$env:A = '${value}'` : `export A=${value}`);
  needing(name)(`${place}: a command goes to the background${name === 'pwsh' ? ' (slow)' : ''}`, async (t) => {
    const { shell } = await openShell(t, name, { rcText: 'cd /', via: place === name ? undefined : ['env'] });
    await shell.run(`cd /usr; ${set('before')}`);
    const command = shell.start(`cd /etc; ${set('during')}; sh -c 'printf "Go? "; read a; echo "got $a"; exit 3'`);
    const queued = shell.run(`sh -c 'echo $A $PWD; test "$GPG_TTY" = "$(tty)"'`);
    await command.wait({ pattern: 'Go? ' });
    t.deepEqual(await Promise.all([command.toBackground(), command.toBackground()]), [true, true]);
    t.like(await queued, { text: 'before /usr\n', exitCode: 0, shellRestarted: true });
    t.true(await command.toBackground());
    command.type('yes\n');
    t.like(await command.result, { text: 'Go? yes\ngot yes\n', exitCode: 3, shellExited: false });
    t.regex(command.screen.text(), /got yes/);
    t.notRegex(shell.screen.text(), /got yes/);
    t.is(queued.screen.text(), shell.screen.text());
    t.like(await shell.run('echo ok'), { text: 'ok\n', shellRestarted: false, cwd: '/usr' });
  });
}

test("the old shell's jobs live until close, and what they print is not lost", async (t) => {
  const { shell, home } = await openShell(t);
  const job = /\d+$/m.exec((await shell.run('mkfifo go; (cat go; echo late; exec sleep 60) & echo $!')).text)[0];
  const command = shell.start('sleep 60');
  await command.toBackground();
  t.like(await command.interrupt(), { exitCode: 130, stoppedBy: 'interrupt' });
  writeFileSync(join(home, 'go'), '');
  let meanwhile = '';
  while (meanwhile === '') ({ meanwhile } = await shell.run('true'));
  t.is(meanwhile, 'late\n');
  t.true(await isAlive(job));
  await shell.close();
  t.false(await isAlive(job));
});

test('an old shell without jobs has gone when the result comes', async (t) => {
  const { shell } = await openShell(t);
  const { pid } = shell;
  const command = shell.start('read');
  await command.toBackground();
  t.not(shell.pid, pid);
  command.press('Enter');
  await command.result;
  t.throws(() => process.kill(pid, 0), { code: 'ESRCH' });
});

test('a command that has ended is not moved, and the shell stays', async (t) => {
  const { shell } = await openShell(t);
  const command = shell.run('V=kept');
  t.false(await command.toBackground());
  t.like(await shell.run('echo $V'), { text: 'kept\n', shellRestarted: false });
});

test('without a second terminal it is refused, and the command runs on', async (t) => {
  const once = ['sh', '-c', 'mkdir "$0" && exec "$@"', join(scratchFolder(t), 'taken')];
  const entered = await (await openShell(t)).shell.start('sh -i').enter();
  for (const [shell, code] of [
    [entered, 'BAD_COMMAND'],
    [(await openShell(t, 'bash', { via: once })).shell, 'START_FAILED'],
  ]) {
    const command = shell.start('read V');
    await t.throwsAsync(command.toBackground(), { code });
    command.type('on\n');
    t.like(await shell.run('echo $V'), { text: 'on\n', shellRestarted: false });
  }
});

test('frames and the recording follow the shell, through a move and a restart', async (t) => {
  const record = join(scratchFolder(t), 'shell.cast');
  const { shell } = await openShell(t, 'bash', { record });
  const frames = lastValueFrom(shell.frames$.pipe(toArray()));
  const seen = firstValueFrom(shell.frames$.pipe(filter((frame) => frame.text().includes('answer 42'))));
  await shell.start('sleep 60').toBackground();
  await shell.run('exit 2');
  await shell.run('echo answer $((6 * 7))');
  await seen;
  await shell.close();
  t.notRegex((await frames).map((frame) => frame.text()).join(''), /ptyrx_/);
  t.like(await lastValueFrom(fromRecording(record).pipe(commands(), toArray())), [
    { commandLine: 'sleep 60', exitCode: undefined },
    { commandLine: 'exit 2', exitCode: 2 },
    { output: 'answer 42\r\n' },
  ]);
  t.is((await lastValueFrom(fromRecording(record).pipe(screen()))).text(), shell.screen.text());
  t.notRegex(readFileSync(record, 'utf8'), /ptyrx_/);
});
