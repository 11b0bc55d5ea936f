import { execFileSync } from 'node:child_process';
import test from 'ava';
import { needing, pathOf } from '../../helpers/programs.js';
import { checkSteps, openShell } from '../../helpers/shells.js';

// What an old bash needs help with. PTYRX_TEST_BASH runs these on 3.2.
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

  // Until 5.1, bash reads ahead by less than one of the lines for its prompt.
  needing('bash 4.4')(`${where}: bash 4.4 stays the same shell through commands and interrupts`, async (t) => {
    const { shell } = await openShell(t, 'bash 4.4', { via });
    await shell.run('n=0');
    for (let count = 1; count <= 10; count++) {
      t.like(await shell.run('echo $((++n))'), { text: `${count}\n`, shellRestarted: false, meanwhile: '' });
      const command = shell.run("sh -c 'echo started; exec sleep 600'");
      await command.wait({ pattern: 'started', until: [] });
      t.like(await command.interrupt(), { exitCode: 130, shellRestarted: false });
    }
  });

  needing('bash 4.4')(`${where}: bash 4.4 outlives an interrupt under the user's own trap`, async (t) => {
    const { shell } = await openShell(t, 'bash 4.4', { via });
    await shell.run("trap 'echo mine' INT");
    const command = shell.run("f() { sh -c 'echo started; exec sleep 600'; echo rest; }; f; echo rest");
    await command.wait({ pattern: 'started', until: [] });
    const result = await command.interrupt();
    t.like(result, { exitCode: 130, shellExited: false });
    t.notRegex(result.text, /rest/);
    t.is((await shell.run('trap -p INT DEBUG')).text, "trap -- 'echo mine' SIGINT\n");
  });

  needing('bash 4.4')(`${where}: bash 4.4 goes on with a read-only prompt`, async (t) => {
    await checkSteps(t, await openShell(t, 'bash 4.4', { via, startTimeoutMs: 15_000 }), [
      { run: 'V=kept; readonly PS1' },
      { run: 'echo $V', text: 'kept\n', meanwhile: '' },
    ]);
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
