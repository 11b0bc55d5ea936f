import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { filter, firstValueFrom } from 'rxjs';
import { needing, pathOf } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { startSshServer } from '../../helpers/ssh-server.js';

let starting;
test.after.always(async () => (await starting)?.stop());

const FIRST_HOPS = { bash: '--norc', zsh: '-f' };

/** A shell behind a second hop. When `cut()` has killed that, the user's shell on the first reads the terminal. */
async function behindTwoHops(t, name) {
  starting ??= startSshServer();
  const { shell, home } = await openShell(t, 'bash', { startTimeoutMs: 3000 });
  const first = shell.start(`PS1='first> ' ${pathOf(name)} ${FIRST_HOPS[name]}`);
  await first.wait({ pattern: 'first> ' });
  first.type(
    `PS1='back'"> "; sh -c 'echo $$ >pid; exec "$@"' - ${(await starting).via().join(' ')} 'echo "up $((6 * 7))"; exec sh'\n`,
  );
  await first.wait({ pattern: 'up 42', until: [] });
  const far = await first.enter();
  const cut = () => {
    process.kill(Number(readFileSync(join(home, 'pid'), 'utf8')), 'SIGKILL');
    return firstValueFrom(shell.frames$.pipe(filter((screen) => screen.text().includes('back>'))));
  };
  return { shell, first, far, cut, home };
}

for (const name of Object.keys(FIRST_HOPS)) {
  needing(
    name,
    'ssh',
    'sshd',
    'ssh-keygen',
  )(`${name} on the first hop gets no command and no input, and runs nothing`, async (t) => {
    const { shell, first, far, cut } = await behindTwoHops(t, name);
    await cut();
    const command = far.run('wc -c', { stdin: 'topsecret\n'.repeat(1000) });
    await t.throwsAsync(command.result, { code: 'CLOSED', message: /does not answer.*was not run/ });
    await t.throwsAsync(far.run('true').result, { code: 'CLOSED' });
    first.type('echo "mine $?"\n');
    await first.wait({ pattern: /mine \d/, until: [] });
    // The random names of folders, which can have any two letters, all stand before that prompt.
    const [sinceCut] = shell.screen.text({ scrollback: true }).match(/back>.*/s);
    t.notRegex(sinceCut, /topsecret|wc|not found/);
  });
}

needing(
  'ssh',
  'sshd',
  'ssh-keygen',
)(
  'a connection that dies under a large input gets little of it, and a silent command is not lost (slow)',
  async (t) => {
    const { shell, far, cut } = await behindTwoHops(t, 'bash');
    t.is((await far.run('sleep 6; wc -c', { stdin: 'x'.repeat(300_000) })).text, '300000\n');
    const command = far.run('wc -c', { stdin: `${'a'.repeat(50_000_000)}topsecret` });
    await new Promise(setImmediate);
    await cut();
    await t.throwsAsync(command.result, { code: 'CLOSED', message: /was not run/ });
    t.notRegex(shell.screen.text({ scrollback: true }), /topsecret/);
  },
);

needing(
  'ssh',
  'sshd',
  'ssh-keygen',
)('a connection that dies before the prompt is noticed too (slow)', async (t) => {
  const { far, cut } = await behindTwoHops(t, 'bash');
  await far.run('PROMPT_COMMAND="sleep 60"');
  await cut();
  await t.throwsAsync(far.run('true').result, { code: 'CLOSED', message: /does not answer/ });
});

needing(
  'ssh',
  'sshd',
  'ssh-keygen',
)('after a loss no input reaches the first hop, and no wait asks for any (slow)', async (t) => {
  const { shell, first, far, cut, home } = await behindTwoHops(t, 'bash');
  const command = far.start('cat');
  t.is((await command.wait()).reason, 'input');
  await cut();
  command.type('touch typed\n');
  command.paste('touch typed\n');
  command.write('touch typed\n');
  command.press('x', 'Enter');
  t.is((await command.wait()).reason, 'completed');
  t.true((await command.result).shellExited);
  first.type('echo "mine $?"\n');
  await first.wait({ pattern: /mine \d/, until: [] });
  t.false(existsSync(join(home, 'typed')));
  t.notRegex(shell.screen.text().match(/back>.*/s)[0], /touch|not found|ptyrx/);
});
