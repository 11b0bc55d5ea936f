import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { commands, fromRecording, Shell } from 'ptyrx';
import { lastValueFrom, toArray } from 'rxjs';
import { scratchFolder } from '../../helpers/system.js';

test('a recorded shell has its commands, and no nonce or plumbing', async (t) => {
  const record = join(scratchFolder(t), 'shell.cast');
  const shell = await Shell.open({ shell: 'bash', record });
  await shell.run('echo "é\\x"; (exit 3)');
  await shell.run('true');
  await shell.close();
  const segments = await lastValueFrom(fromRecording(record).pipe(commands(), toArray()));
  t.like(segments, [
    { commandLine: 'echo "é\\x"; (exit 3)', output: 'é\\x\r\n', exitCode: 3 },
    { commandLine: 'true', output: '', exitCode: 0 },
  ]);
  t.notRegex(readFileSync(record, 'utf8'), /__ptyrx|[0-9a-f]{8}-[0-9a-f]{4}-/);
});

test('a recording that cannot be made is refused at the start', async (t) => {
  await t.throwsAsync(Shell.open({ record: join(scratchFolder(t), 'missing/shell.cast') }), { name: 'FileError' });
});
