import { readdirSync } from 'node:fs';
import test from 'ava';
import { Shell } from '../../../src/shell/shell.js';
import { scratchFolder } from '../../helpers/system.js';

test('every call refuses an option that it does not know, before it does anything', async (t) => {
  const cwd = scratchFolder(t);
  const shell = await Shell.open({ shell: 'bash', cwd, startTimeoutMs: undefined, unknown: undefined });
  t.teardown(() => shell.close());
  const command = shell.start('read line; echo "[$line]"', { timeoutMs: undefined, unknown: undefined });
  const refusals = [
    [() => Shell.open({ Via: ['ssh'] }).then((opened) => opened.close()), /Shell.open has no option "Via".*`via`/],
    [() => Shell.open({ carrier: { dir: cwd } }).then((opened) => opened.close()), /carrier has no option "dir"/],
    [() => void shell.run('touch ran', { workdir: '/' }), /run has no option "workdir".*`cwd`/],
    [() => shell.start('touch ran', { timeout: 1 }), /start has no option "timeout".*`timeoutMs`/],
    [() => command.wait({ patern: 'x' }), /wait has no option "patern".*`pattern`/],
    [() => command.type('x', { secret: true }), /type has no option "secret". It takes none/],
    [() => command.paste('x', { secret: true }), /paste has no option "secret"/],
    [() => command.write('x', { secret: true }), /write has no option "secret"/],
    [() => command.enter({ shell: 'sh' }), /enter has no option "shell"/],
    [() => command.toBackground({ timeoutMs: 1 }), /toBackground has no option "timeoutMs"/],
    [() => command.interrupt({ signal: 'SIGKILL' }), /interrupt has no option "signal"/],
  ];
  for (const [call, message] of refusals) await t.throwsAsync(async () => call(), { instanceOf: TypeError, message });
  command.type('typed\n');
  t.is((await command.result).text, 'typed\n[typed]\n');
  await shell.run('true');
  t.deepEqual(readdirSync(cwd), []);
});
