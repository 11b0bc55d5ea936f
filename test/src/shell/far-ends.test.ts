import { needing } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';

const LOST = 'what the last command changed';

for (const name of ['bash', 'dash']) {
  for (const [where, via] of [['local'], ['via', ['env']]] as const) {
    needing(name)(`${name} ${where}: exec keeps its output and errors, and no text has the nonce`, async (t) => {
      const { shell } = await openShell(t, name, { via });
      t.like(await shell.run('echo "<$__ptyrx_nonce>"'), { text: '<>\n' });
      t.like(await shell.run('exec 4>file; echo kept >&4', { tty: false }), { shellExited: false });
      t.like(await shell.run('echo too >&4; cat file'), { text: 'kept\ntoo\n' });
      const numbers = Array.from({ length: 3000 }, (_, index) => `${index + 1}\n`).join('');
      t.like(await shell.run(`exec sh -c 'seq 3000; seq 3000 >&2; exit 3'`, { tty: false, stderr: 'separate' }), {
        text: numbers,
        stderr: numbers,
        exitCode: 3,
        shellExited: true,
      });
      const dying = 'die() { seq 3000 >&2; exit 1; }; die';
      t.like(await shell.run(dying, { stderr: 'separate' }), { text: '', stderr: numbers });
      t.like(await shell.run(`exec sh -c 'printf end >&2'`, { stderr: 'separate' }), { text: '', stderr: 'end' });
    });

    needing(name)(`${name} ${where}: the positional parameters are carried to the next shell`, async (t) => {
      const { shell } = await openShell(t, name, { via });
      await shell.run(`set -- -a "it's $(echo '$b'; echo c)" ''`);
      await shell.run('exit');
      t.like(await shell.run('printf "<%s>" "$@"'), { text: "<-a><it's $b\nc><>", shellRestarted: true });
    });
  }

  needing(name)(
    `${name} via: a killed shell names the loss of its last changes, and one that exits does not`,
    async (t) => {
      const { shell } = await openShell(t, name, { via: ['env'] });
      await shell.run('A=1; kill -KILL $$');
      t.true((await shell.run('true')).notCarried?.includes(LOST));
      await shell.run('A=2; exit');
      const { text, notCarried = [] } = await shell.run('echo $A');
      t.deepEqual([text, notCarried.includes(LOST)], ['2\n', false]);
    },
  );
}
