import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { FileError } from '../../../drivers/errors.js';
import { MAX_FILE_BYTES } from '../../../src/shell/files.js';
import { busyboxHost } from '../../helpers/busybox-host.js';
import { needing, onLinux } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { scratchFolder } from '../../helpers/system.js';

const ODD_NAME = '-it\'s "a" \\ $é*\n# x\n';
const fails = (t, work, message) => t.throwsAsync(work, { instanceOf: FileError, message });

for (const [name, via] of [['bash'], ['zsh'], ['fish 4'], ['pwsh'], ['dash', ['env']], ['bash', ['env']]] as const) {
  onLinux(name)(
    `a file travels exactly, and leaves no trace: ${via ? 'a far ' : ''}${name}${name === 'pwsh' ? ' (slow)' : ''}`,
    async (t) => {
      const record = join(scratchFolder(t), 'shell.cast');
      const { shell, home } = await openShell(t, name, { via, record });
      const bytes = randomBytes(50_000);
      await shell.run("sh -c 'exit 7'");
      await shell.writeFile(ODD_NAME, bytes);
      t.true(readFileSync(join(home, ODD_NAME)).equals(bytes));
      t.true((await shell.readFile(ODD_NAME)).equals(bytes));
      const status = { 'fish 4': 'echo $status', pwsh: '$LASTEXITCODE' }[name] ?? 'echo $?';
      t.like(await shell.run(status), { text: '7\n', meanwhile: '' });
      const rows = shell.screen.text().split('\n');
      t.true(rows[0].endsWith("sh -c 'exit 7'") && rows[1].endsWith(status) && rows[2] === '7', rows.join('\n'));
      await shell.close();
      t.notRegex(readFileSync(record, 'utf8'), /base64|[\w+/]{200}/);
    },
  );
}

needing('bash')('a write keeps the mode and a link, and a failure names its cause and changes nothing', async (t) => {
  const { shell, home } = await openShell(t);
  const file = join(home, 'file');
  writeFileSync(file, 'old');
  chmodSync(file, 0o751);
  symlinkSync('file', join(home, 'link'));
  await shell.run('cat() { :; }; alias sh=false; trap "echo TRAP" ERR; PATH=/nowhere; set -eux; cd /');
  await shell.writeFile('~/link', Readable.from(['ne', Buffer.from('w')]));
  t.deepEqual([statSync(file).mode & 0o777, lstatSync(join(home, 'link')).isSymbolicLink()], [0o751, true]);
  await shell.writeFile('~/empty', '');
  t.is((await shell.readFile('~/empty')).length, 0);
  await fails(t, shell.readFile('~/absent'), /No such file/);
  await fails(t, shell.readFile('~'), /is a folder/);
  await fails(t, shell.readFile('/dev/zero'), /not a regular file/);
  await fails(t, shell.writeFile('~/absent/file', 'x'), /nonexistent|No such file/);
  await fails(t, shell.writeFile('~/file', Buffer.alloc(MAX_FILE_BYTES + 1)), /limit/);
  truncateSync(join(home, 'empty'), 2 ** 32);
  await fails(t, shell.readFile('~/empty'), /limit/);
  await shell.run('ulimit -f 100');
  await fails(t, shell.writeFile('~/file', randomBytes(200_000)), /File too large/);
  t.is(readFileSync(file, 'utf8'), 'new');
  t.false(readdirSync(home).some((name) => name.startsWith('.ptyrx')));
});

onLinux('bwrap', 'busybox')('a file reaches an entered busybox and returns, while a job prints there', async (t) => {
  const { shell: outer } = await openShell(t);
  const shell = await outer
    .start(
      `${busyboxHost(t)
        .map((word) => `'${word}'`)
        .join(' ')} sh`,
    )
    .enter();
  const bytes = randomBytes(1_000_000);
  await shell.run('cd /work; while :; do printf tick; sleep 0.01; done &');
  await shell.writeFile('file', bytes);
  t.true((await shell.readFile('file')).equals(bytes));
  await fails(t, shell.writeFile('/file', 'x'), /Read-only/);
  t.regex((await shell.run('kill $!')).meanwhile, /^[tick\n]+$/);
});

for (const name of ['bash', 'dash']) {
  onLinux(name)(`a command is stopped while its input travels, and the far ${name} is kept`, async (t) => {
    const { shell } = await openShell(t, name, { via: ['env'] });
    await shell.run('V=kept');
    const result = await shell.run('V=ran', { stdin: Buffer.alloc(50e6), timeoutMs: 100 });
    t.like(result, { stoppedBy: 'timeout', shellExited: false });
    t.like(await shell.run('cat; echo $V', { stdin: '' }), { text: 'kept\n', meanwhile: '' });
  });
}
