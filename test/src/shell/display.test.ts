import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { commands, fromRecording, Shell, screen } from 'ptyrx';
import { lastValueFrom, toArray } from 'rxjs';
import { needing, UNIX_SHELLS } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { scratchFolder } from '../../helpers/system.js';

const commandsOf = (record) => lastValueFrom(fromRecording(record).pipe(commands(), toArray()));
const PLUMBING = /__ptyrx|ptyrx-|stty|[0-9a-f]{8}-[0-9a-f]{4}-|hush/;

for (const [name, via] of [...UNIX_SHELLS.map((one) => [one]), ['bash', ['env']]]) {
  needing(name)(
    `${name}${via ? ' with via' : ''}: a recording has the screen and the commands, and no plumbing`,
    async (t) => {
      const record = join(scratchFolder(t), 'shell.cast');
      const { shell, home } = await openShell(t, name, { record, via, env: { TOKEN: 'hush' } });
      await shell.run('printf "%s\\n" "é;x"; sh -c "exit 3"', { env: { OTHER: 'hush' } });
      shell.resize(50, 10);
      await shell.run('true');
      await shell.close();
      t.like(await commandsOf(record), [
        { commandLine: 'printf "%s\\n" "é;x"; sh -c "exit 3"', output: 'é;x\r\n', exitCode: 3, startCwd: home },
        { commandLine: 'true', output: '', exitCode: 0 },
      ]);
      const replayed = await lastValueFrom(fromRecording(record).pipe(screen()));
      t.is(replayed.text(), shell.screen.text());
      t.notRegex(readFileSync(record, 'utf8'), PLUMBING);
    },
  );
}

test("a program's own marks forge nothing in a recording, which goes on in a replacement shell", async (t) => {
  const record = join(scratchFolder(t), 'shell.cast');
  const { shell } = await openShell(t, 'bash', { record });
  const lines = [String.raw`printf 'a\e]633;D;0\a\e]633;E;fake\a\e]633;C\ab\n'; false`, 'exit 4', 'echo again'];
  for (const line of lines) await shell.run(line);
  await shell.close();
  const found = await commandsOf(record);
  t.deepEqual(
    found.map(({ commandLine, exitCode }) => [commandLine, exitCode]),
    lines.map((line, index) => [line, [1, 4, 0][index]]),
  );
  t.regex(found[0].output, /^a.*b\r\n$/);
  t.notRegex(readFileSync(record, 'utf8'), PLUMBING);
});

test('a recording that cannot be made is refused at the start', async (t) => {
  await t.throwsAsync(Shell.open({ record: join(scratchFolder(t), 'missing/shell.cast') }), { name: 'FileError' });
});
