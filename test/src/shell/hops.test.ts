import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { needing, pathOf } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { startSshServer } from '../../helpers/ssh-server.js';

let starting;
test.after.always(async () => (await starting)?.stop());
async function ssh() {
  starting ??= startSshServer();
  return (await starting).via();
}

async function checkTildes(t, shell, home) {
  const command = shell.start(`cat >"${home}/typed"`);
  command.type('~a\n~.\n');
  command.paste('~~b\n~?\n');
  command.write('~');
  command.write('~c~\r~.\n');
  command.press('~', 'Enter', 'Ctrl+D');
  await command.result;
  t.is(readFileSync(join(home, 'typed'), 'utf8'), '~a\n~.\n~~b\n~?\n~~c~\n~.\n~\n');
  t.is((await shell.run("cat; echo '\n~.'", { stdin: '~.\n~~\n' })).text, '~.\n~~\n\n~.\n');
}

needing(
  'ssh',
  'sshd',
  'ssh-keygen',
)('tildes arrive whole at each level of several hops (slow)', async (t) => {
  const { shell, home } = await openShell(t, 'bash', { via: [...(await ssh()), 'env', ...(await ssh())] });
  await checkTildes(t, shell, home);
  const outer = shell.start((await ssh()).join(' '));
  const inner = await outer.enter();
  await checkTildes(t, inner, home);
  await inner.close();
  await outer.result;
  await checkTildes(t, shell, home);
});

needing(
  'ssh',
  'sshd',
  'ssh-keygen',
  'zsh',
)('an account whose .bashrc hands over to zsh is entered', async (t) => {
  const { shell, home } = await openShell(t);
  writeFileSync(join(home, '.bashrc'), `exec ${pathOf('zsh')} -f\n`);
  const inner = await shell.start(`SSH_CLIENT=x SHLVL=0 ${pathOf('bash')}`).enter();
  t.is((await inner.run('echo inside')).text, 'inside\n');
});

test('one part of the locale that is not installed leaves names readable', async (t) => {
  const { shell } = await openShell(t, 'bash', { via: ['env', 'LC_ALL=', 'LANG=xx_YY.UTF-8', 'LC_TIME=xx_YY.UTF-8'] });
  t.is((await shell.run('touch é; ls é')).text, 'é\n');
});

for (const name of ['zsh', 'fish 4']) {
  needing(
    'ssh',
    'sshd',
    'ssh-keygen',
    name,
  )(`via reaches an account that hands over to ${name}, unless it names more (slow)`, async (t) => {
    const server = await startSshServer({ ForceCommand: `exec ${pathOf(name)} ${name === 'zsh' ? '-f' : '-N'}` });
    t.teardown(() => server.stop());
    const { shell } = await openShell(t, 'bash', { via: server.via(), startTimeoutMs: 15_000 });
    t.is((await shell.run('echo inside')).text, 'inside\n');
    const via = [...server.via(), 'env', 'SANDBOX=1'];
    await t.throwsAsync(openShell(t, 'bash', { via, startTimeoutMs: 1500 }), { code: 'START_TIMEOUT' });
  });
}
