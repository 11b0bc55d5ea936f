import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { needing } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { ROOT } from '../../helpers/system.js';

const tty = false;

for (const place of ['bash', 'bash via', 'dash', 'dash via', 'ash', 'ash via', 'zsh', 'fish 3', 'fish 4']) {
  const name = place.replace(' via', '');
  const check = (title, body) =>
    needing(name)(`${place}: tty false: ${title}`, async (t) => {
      const { shell, home } = await openShell(t, name, place === name ? {} : { via: ['env'] });
      await body(t, shell, home);
    });

  check('one ordered pipe, an empty input, and state that lasts', async (t, shell) => {
    const script = 'for n in 0 1 2; do [ -t $n ] && echo tty; done; echo a; echo b >&2; cat; echo c; exit 4';
    t.like(await shell.run(`export A=1; echo 0 >&2; sh -c '${script}'`, { tty }), {
      output: '0\na\nb\nc\n',
      exitCode: 4,
    });
    t.regex(shell.screen.text(), /^a\nb\nc$/m);
    t.is((await shell.run(`sh -c '[ -t 0 ] && [ -t 1 ] && [ -t 2 ] && echo $A'`)).output, '1\r\n');
    const options = { tty, stdin: 'in\n', stderr: 'separate', cwd: '/usr' };
    t.like(await shell.run(`sh -c 'cat; pwd >&2'`, options), { output: 'in\n', stderr: '/usr\n' });
    t.like(await shell.run('echo last; exit 3', { tty }), { text: 'last\n', exitCode: 3, shellExited: true });
  });

  check('every byte', async (t, shell, home) => {
    const bytes = randomBytes(1_000_000);
    writeFileSync(join(home, 'bytes'), bytes);
    await shell.run('cat bytes', { tty, outputFile: join(home, 'copy') });
    t.true(readFileSync(join(home, 'copy')).equals(bytes));
  });

  check('it streams, asks on /dev/tty, and can be interrupted', async (t, shell) => {
    const asks = 'printf up; stty -echo </dev/tty; read a </dev/tty; echo " got $a"; exec sleep 60';
    const command = shell.start(`sh -c '${asks}'`, { tty });
    await command.wait({ pattern: 'up', until: [] });
    t.is((await command.wait()).reason, 'password');
    command.type('it\n');
    await command.wait({ pattern: 'got it', until: [] });
    t.like(await command.interrupt(), { exitCode: 130, shellExited: false });
    t.like(await shell.run('echo ok'), { output: 'ok\r\n', meanwhile: '' });
  });

  check('a daemon does not delay it, and writes on into meanwhile', async (t, shell, home) => {
    const daemon = `sh -c 'mkfifo go done; (cat go; echo late; echo later >&2; : >done) & echo started'`;
    t.is((await shell.run(daemon, { tty })).text, 'started\n');
    writeFileSync(join(home, 'go'), '');
    readFileSync(join(home, 'done'));
    let all = '';
    while (!all.includes('later')) {
      const { meanwhile, text } = await shell.run('true');
      // Behind a carrier it shares the terminal.
      all += meanwhile + (place === name ? '' : text);
    }
    t.is(all, 'late\nlater\n');
  });
}

test('tty false: a slow loop holds the command back (slow)', async (t) => {
  const { shell } = await openShell(t);
  const command = shell.run('head -c 12000000 /dev/zero', { tty });
  const loop = command[Symbol.asyncIterator]();
  await loop.next();
  t.is((await command.wait({ timeoutMs: 1500, until: [] })).reason, 'timeout');
  await loop.return();
  t.is((await command).output.length, 12_000_000);
});

needing('pwsh')('tty false is refused in PowerShell, as is any value but a boolean', async (t) => {
  const { shell } = await openShell(t, 'pwsh');
  t.throws(() => shell.start('1', { tty }), { code: 'BAD_COMMAND', message: /not run/ });
  t.throws(() => shell.start('1', { tty: 'false' }), { instanceOf: TypeError });
});

test.serial('vitest runs once without a tty, and in watch mode answers keys from the background (slow)', async (t) => {
  const { shell, home } = await openShell(t, 'bash', { env: { CI: undefined } });
  writeFileSync(join(home, 'a.test.js'), "test('adds', () => expect(1 + 1).toBe(2));");
  const vitest = `'${join(ROOT, 'node_modules/.bin/vitest')}' --globals`;
  const once = await shell.run(vitest, { tty });
  t.is(once.exitCode, 0);
  t.regex(once.text, /1 passed/);
  const watching = shell.start(vitest);
  await watching.wait({ pattern: 'press q to quit', until: [] });
  await watching.toBackground();
  t.is((await shell.run('echo free')).text, 'free\n');
  watching.press('h');
  t.is((await watching.wait({ pattern: 'Watch Usage', until: [] })).reason, 'pattern');
  watching.press('q');
  t.is((await watching.result).exitCode, 0);
});
