import { onLinux } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';

const listener = (code) => `node -e "process.stdin.setRawMode(true).on('data', () => process.exit()); ${code}"`;

onLinux('node')('a spinner is no question, and a prompt is a guess that is made once', async (t) => {
  const spin =
    "let n = 0; const timer = setInterval(() => { process.stdout.write('.'); if (++n === 2) clearInterval(timer); }, 500)";
  const command = (await openShell(t)).shell.run(listener(`process.stdout.write('.'); ${spin}`));
  t.deepEqual(await command.wait(), { reason: 'input', certain: false, text: '...' });
  t.deepEqual(await command.wait({ timeoutMs: 400 }), { reason: 'timeout', text: '' });
});

onLinux('script')('a relay is looked through, at any depth', async (t) => {
  const { shell } = await openShell(t, 'bash', {
    env: { SHELL: '/bin/bash', INNER: 'printf "Unpacking... "; sleep .6; read -p "Go? "; read -s' },
  });
  const command = shell.run(`script -qc 'script -qc "$INNER" /dev/null' /dev/null`);
  t.deepEqual(await command.wait(), { reason: 'input', certain: true, text: 'Unpacking... Go? ' });
  t.like(await command.wait({ pattern: 'never' }), { reason: 'input', certain: true });
  command.type('y\n');
  t.like(await command.wait(), { reason: 'password', certain: true });
});

onLinux('bash')('a question on the far side is known', async (t) => {
  const command = (await openShell(t, 'bash', { via: ['env'] })).shell.run('read -p "Go? "');
  t.deepEqual(await command.wait(), { reason: 'input', certain: true, text: 'Go? ' });
});
