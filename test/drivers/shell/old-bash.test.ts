import { execFileSync } from 'node:child_process';
import test from 'ava';
import { pathOf } from '../../helpers/programs.js';
import { checkSteps, openShell } from '../../helpers/shells.js';

// What bash 3.2 needs help with. PTYRX_TEST_BASH runs these on it.
for (const [where, via] of [['local'], ['via', ['env']]] as const) {
  test(`${where}: an interrupt drops the rest of the command, in the bash under test`, async (t) => {
    const { shell } = await openShell(t, 'bash', { via });
    const version = 'echo $BASH_VERSION';
    t.is((await shell.run(version)).text, execFileSync(pathOf('bash'), ['-c', version], { encoding: 'utf8' }));
    const job = "sh -c 'echo started; exec sleep 600'";
    for (const text of [`${job}; echo rest`, `f() { ${job}; echo rest; }; f; echo rest`]) {
      const command = shell.run(text);
      await command.wait({ pattern: 'started', until: [] });
      const result = await command.interrupt();
      t.like(result, { exitCode: 130, signal: 'SIGINT', shellExited: false });
      t.notRegex(result.text, /rest/);
    }
  });

  test(`${where}: errexit gives the right status, even where it ends the shell`, async (t) => {
    await checkSteps(t, await openShell(t, 'bash', { via }), [
      { run: 'export K=v; set -e; (exit 3); echo no', text: '', exitCode: 3 },
      { run: 'set -e; : "${absent:?}"; echo no', matches: '^[^\n]*absent[^\n]*\n$', exitCode: 1 },
      { run: 'set -e; echo $K; exit 0', matches: '^v\n', exitCode: 0, shellExited: true },
    ]);
  });

  test(`${where}: no here-string holds the script, since it may be a file on disk`, async (t) => {
    // The descriptor that the script came through is still open while the rc file runs.
    const rcText = 'LEAKS=$(cat /dev/fd/37 2>&1 | grep -c __ptyrx_nonce)';
    await checkSteps(t, await openShell(t, 'bash', { via, rcText }), [{ run: 'echo $LEAKS', text: '0\n' }]);
  });
}
