import '../helpers/like-macos.js';
import { closeSync, constants, openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import test from 'ava';
import { spawnPty } from 'ptyrx';
import { firstValueFrom, Subject } from 'rxjs';
import { IncomingFifo } from '../../drivers/process/fifo.js';
import { needing } from '../helpers/programs.js';
import { openShell } from '../helpers/shells.js';
import { ROOT, scratchFolder } from '../helpers/system.js';

const KIND = `'${process.execPath}' -e 'console.log(fs.fstatSync(0).isFIFO(), fs.fstatSync(0).dev === fs.statSync(os.tmpdir()).dev, fs.readFileSync(0).length)'`;
for (const name of ['bash', 'zsh', 'fish 3', 'fish 4', 'pwsh']) {
  needing(name)(`${name}: stdin is an unnamed pipe${name === 'pwsh' ? ' (slow)' : ''}`, async (t) => {
    const { shell } = await openShell(t, name);
    const call = name === 'pwsh' ? `& ${KIND}` : KIND;
    t.is((await shell.run(call, { stdin: 'x'.repeat(200_000) })).text, 'true false 200000\n');
    const endless = { [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) };
    t.is((await shell.run('echo unread', { stdin: endless })).text, 'unread\n');
  });
}

test.serial('a pipe from the shell is read without a rest', async (t) => {
  const path = join(scratchFolder(t), 'pipe');
  const received = new Subject();
  const fifo = new IncomingFifo(path, (bytes) => received.next(String(bytes)));
  const fd = openSync(path, constants.O_WRONLY);
  mock.timers.enable({ apis: ['setTimeout'] });
  t.teardown(() => mock.timers.reset());
  for (const text of ['a', 'b']) {
    writeSync(fd, text);
    t.is(await firstValueFrom(received), text);
  }
  closeSync(fd);
  fifo.close();
});

test.serial('a program that nobody reads can write its last words during close', async (t) => {
  const pty = spawnPty('sh', [
    '-c',
    "trap 'head -c 1200000 /dev/zero; exit 7' HUP; echo; while :; do sleep 0.01; done",
  ]);
  await firstValueFrom(pty.data$);
  await pty.close();
  t.is((await pty.exited).exitCode, 7);
});

test.serial('Ctrl+O discards nothing', async (t) => {
  for (const via of [undefined, ['env']])
    t.regex((await (await openShell(t, 'bash', { via })).shell.run('stty -a')).text, /discard = <undef>/);
});

needing('zsh')("zsh's builtin does not hide the program log", async (t) => {
  t.notRegex((await (await openShell(t, 'zsh')).shell.run('whence -w log')).text, /builtin/);
});

test('each native library is loaded where its handle is kept, as Bun needs', (t) => {
  const folder = join(ROOT, 'drivers/ffi');
  t.deepEqual(
    readdirSync(folder).filter((name) => readFileSync(join(folder, name), 'utf8').includes('koffi().load(')),
    ['koffi.ts'],
  );
});
