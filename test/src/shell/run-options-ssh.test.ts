import { createHash, randomBytes } from 'node:crypto';
import { needing } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { startSshServer } from '../../helpers/ssh-server.js';

needing(
  'ssh',
  'sshd',
  'ssh-keygen',
)('the options for one command pass through ssh, whatever the bytes', async (t) => {
  const server = await startSshServer();
  t.teardown(() => server.stop());
  const { shell } = await openShell(t, 'bash', { via: server.via() });
  const stdin = Buffer.concat([Buffer.from('\n~.\r~.\x03\x04\x10\x11'), randomBytes(100_000)]);
  const options = { cwd: '/usr', env: { A: '\n~.' }, stdin, stderr: 'separate' } as const;
  t.like(await shell.run('sha256sum; echo "$PWD$A" >&2', options), {
    text: `${createHash('sha256').update(stdin).digest('hex')}  -\n`,
    stderr: '/usr\n~.\n',
  });
});
