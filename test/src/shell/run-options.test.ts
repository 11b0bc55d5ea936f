import { createHash, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { needing } from '../../helpers/programs.js';
import { familyOf, openShell } from '../../helpers/shells.js';

const SYNTAX = {
  bash: { set: 'kept=1', exportB: 'export B=old', status: 'echo $?' },
  zsh: { set: 'kept=1', exportB: 'export B=old', status: 'echo $?' },
  fish: { set: 'set kept 1', exportB: 'set -gx B old', status: 'echo $status' },
  pwsh: { set: '$kept = 1', exportB: '$env:B = "old"', status: 'echo $LASTEXITCODE' },
};
const SHOW = `sh -c 'echo "$(pwd) \${A-unset} \${B-unset}"'`;

for (const place of ['bash', 'bash via', 'dash', 'dash via', 'ash', 'ash via', 'zsh', 'fish 3', 'fish 4', 'pwsh']) {
  const name = place.replace(' via', '');
  const syntax = SYNTAX[familyOf(name)] ?? SYNTAX.bash;
  const check = (title, body) =>
    needing(name)(`${place}: ${title}${name === 'pwsh' ? ' (slow)' : ''}`, async (t) => {
      const { shell, home } = await openShell(t, name, place === name ? {} : { via: ['env'] });
      await body(
        t,
        shell,
        home,
        async (text, options) => (await shell.run(text, { timeoutMs: 20_000, ...options })).text,
      );
    });

  check('cwd and env last for one command, however it ends', async (t, shell, home, textOf) => {
    mkdirSync(join(home, "-it's [a]"));
    await shell.run(syntax.exportB);
    const A = `it's $x "\\ é\n~.`;
    t.is(await textOf(SHOW, { cwd: "-it's [a]", env: { A, B: undefined } }), `${home}/-it's [a] ${A} unset\n`);
    const options = { cwd: '/usr', env: { A: 'secret', B: 'secret' } };
    const isAsBefore = async (after) => t.is(await textOf(SHOW), `${home} unset old\n`, after);
    await isAsBefore('success');
    t.is((await shell.run('sh -c "exit 3"', options)).exitCode, 3);
    t.is(await textOf(syntax.status, options), '3\n');
    t.not((await shell.run('echo "(', options)).exitCode, 0);
    await isAsBefore('a syntax error');
    const sleeper = shell.start('sh -c "echo up; exec sleep 60"; touch ~/ran', options);
    await sleeper.wait({ pattern: 'up' });
    t.like(await sleeper.interrupt(), { exitCode: 130, cwd: home, shellExited: false });
    await isAsBefore('an interrupt');
    t.like(await shell.run('exit 4', options), { exitCode: 4, cwd: home });
    await isAsBefore('exit');
    const missing = await shell.run('touch ~/ran', { cwd: 'nowhere', env: options.env });
    t.is(missing.exitCode, 1);
    t.regex(missing.text, /^ptyrx: the cwd "nowhere" .* not run\.\n$/);
    await isAsBefore('a missing cwd');
    t.false(existsSync(join(home, 'ran')));
    t.notRegex(shell.screen.text(), /secret|__ptyrx/);
  });

  check('stdin carries any bytes, and what is not read is dropped', async (t, shell, home, textOf) => {
    const bytes = Buffer.concat([Buffer.from('\n~.\x03\x04\0\\c \n\n'), randomBytes(200_000)]);
    const digest = `${createHash('sha256').update(bytes).digest('hex')}  -\n`;
    t.is(await textOf('sha256sum', { stdin: bytes }), digest);
    t.is(await textOf('cat', { stdin: '' }), '');
    t.is(await textOf('cat /dev/stdin', { stdin: 'é\n', cwd: '/' }), 'é\n');
    t.is(await textOf(syntax.set, { stdin: 'touch ran\n'.repeat(20_000) }), '');
    t.is(await textOf('echo $kept'), '1\n');
    const asker = shell.start(`sh -c 'read a; echo "got $a"'`);
    asker.write('typed\n');
    t.regex((await asker.result).text, /got typed/);
    t.false(existsSync(join(home, 'ran')));
    t.notRegex(shell.screen.text(), /touch ran|__ptyrx/);
  });

  check('stderr comes apart, however the command ends', async (t, shell, _, textOf) => {
    const stderr = 'separate';
    const both = `sh -c 'test -t 1 && echo out; echo "é; \\\\ err" >&2; exit 2'`;
    t.like(await shell.run(both, { stderr }), { text: 'out\n', stderr: 'é; \\ err\n', exitCode: 2 });
    const lines = 'é line\n'.repeat(name === 'pwsh' ? 100 : 12_000);
    t.true((await shell.run(`sh -c 'cat >&2'`, { stderr, stdin: lines, cwd: '/' })).stderr === lines);
    const sleeper = shell.start(`sh -c 'echo early >&2; echo up; exec sleep 60'`, { stderr, stdin: '' });
    await sleeper.wait({ pattern: 'up' });
    const stopped = await sleeper.interrupt();
    t.like(stopped, { exitCode: 130, shellExited: false });
    // PowerShell drops what its error stream has not passed on yet.
    if (name !== 'pwsh') t.is(stopped.stderr, 'early\n');
    t.is(await textOf(`sh -c 'test -t 0 && echo back >&2'`), 'back\n');
    t.not((await shell.run('echo "(', { stderr }))[name.startsWith('fish') ? 'text' : 'stderr'], '');
    t.like(await shell.run(`sh -c 'echo last >&2'; exit 5`, { stderr }), { stderr: 'last\n', exitCode: 5 });
    t.false('stderr' in (await shell.run('echo plain')));
  });

  if (name !== 'bash' && name !== 'zsh') continue;

  check('set -e, set -x, wait, OLDPWD and read-only names', async (t, shell, home, textOf) => {
    await shell.run('cd /usr; cd ~; readonly FIXED=1');
    for (const options of [{ cwd: '/' }, { stdin: 'x'.repeat(100_000), stderr: 'separate' }]) {
      t.like(await shell.run('set -e; false; echo on', options), { text: '', exitCode: 1, shellExited: false });
      t.regex(await textOf('true & wait; echo waited', options), /waited\n$/);
    }
    t.is(await textOf('echo $OLDPWD $PWD >&2'), `/usr ${home}\n`);
    t.regex(await textOf('echo ran', { env: { FIXED: '2' } }), /^ptyrx: .* FIXED, so the command was not run\.\n$/);
    if (name === 'zsh') return;
    await shell.run('set -xv');
    t.notRegex(await textOf('true', { env: { A: 'secret' }, stdin: 'secret' }), /secret/);
  });
}
