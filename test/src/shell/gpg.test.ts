import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import test from 'ava';
import { needing, pathOf } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { execute } from '../../helpers/system.js';

const IS_OWN = 'test "$GPG_TTY" = "$(tty)"';

test("GPG_TTY names each command's own terminal, unless env sets it", async (t) => {
  for (const via of [undefined, ['env']]) {
    const { shell } = await openShell(t, 'bash', { via });
    for (const background of [false, true]) t.is((await shell.run(IS_OWN, { background })).exitCode, 0);
    const set = await openShell(t, 'bash', { via, env: { GPG_TTY: '/dev/mine' } });
    for (const background of [false, true])
      t.is((await set.shell.run('echo $GPG_TTY', { background })).text, '/dev/mine\n');
  }
});

needing(
  'git',
  'gpg',
  'pinentry-tty',
)('git commit -S asks for its passphrase (slow)', async (t) => {
  // The agent's socket needs a short path.
  const GNUPGHOME = mkdtempSync(join(tmpdir(), 'gpg-'));
  const env = { GNUPGHOME, PATH: `${process.env.PATH}:${dirname(pathOf('gpg'))}:${dirname(pathOf('git'))}` };
  t.teardown(async () => {
    await execute('gpgconf', ['--kill', 'gpg-agent'], { env });
    rmSync(GNUPGHOME, { recursive: true, force: true });
  });
  writeFileSync(join(GNUPGHOME, 'gpg-agent.conf'), `pinentry-program ${pathOf('pinentry-tty')}\ndefault-cache-ttl 0\n`);
  const { shell } = await openShell(t, 'bash', { env });
  await shell.run(
    'gpg --batch --pinentry-mode loopback --passphrase sesame --quick-gen-key "A <a@example.com>" ed25519',
  );
  await shell.run('git init -q; git config user.name A; git config user.email a@example.com');
  const commit = shell.start('git commit -S --allow-empty -m signed');
  t.is((await commit.wait({ pattern: 'Passphrase:' })).reason, 'pattern');
  commit.type('sesame\n');
  t.is((await commit.result).exitCode, 0);
  t.regex((await shell.run('git verify-commit HEAD')).text, /Good signature/);
});
