import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { fromPty, plainText, spawnPty } from 'ptyrx';
import { firstValueFrom, lastValueFrom, reduce, tap } from 'rxjs';
import { isAlive, runScript, scratchFolder } from '../../helpers/system.js';

const total = reduce((sum, bytes) => sum + bytes.length, 0);
const textOf = (source) =>
  lastValueFrom(
    source.pipe(
      plainText(),
      reduce((all, text) => all + text, ''),
    ),
  );
const sh = (script, options) => spawnPty('sh', ['-c', script], options);
const PRINT = ['-c', '100000', '/dev/zero'];

test.serial('100,000 bytes and an exit deliver every byte, 200 times', async (t) => {
  for (let run = 0; run < 200; run++) t.is(await lastValueFrom(fromPty('head', PRINT).pipe(total)), 100_000);
});

test.serial('also to a reader that takes 1 ms for each chunk, 200 times', async (t) => {
  const work = tap(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1));
  for (let run = 0; run < 200; run++) t.is(await lastValueFrom(fromPty('head', PRINT).pipe(work, total)), 100_000);
});

test.serial('a pause outlasts the exit, and the exit comes after the last byte', async (t) => {
  const pty = spawnPty('head', ['-c', '3000', '/dev/zero']);
  const order = [];
  pty.pause();
  pty.data$.pipe(total).subscribe((sum) => order.push(sum));
  const exited = pty.exited.then(() => order.push('exit'));
  while (await isAlive(pty.pid));
  t.deepEqual(order, []);
  pty.resume();
  await exited;
  t.deepEqual(order, [3000, 'exit']);
});

test.serial('what is printed before anyone subscribes is kept for all who then do', async (t) => {
  const pty = sh('echo early; kill -TERM $$');
  t.deepEqual(await pty.exited, { exitCode: 143, signal: 'SIGTERM' });
  t.deepEqual(await Promise.all([textOf(pty.data$), textOf(pty.data$)]), ['early\n', 'early\n']);
});

test.serial('no descriptor leaks, here or into a child', async (t) => {
  await sh('').exited;
  const before = readdirSync('/dev/fd').length;
  const other = spawnPty('cat');
  t.is(await textOf(sh('for fd in $(seq 3 60); do [ -e /dev/fd/$fd ] && echo $fd; done').data$), '');
  t.throws(() => spawnPty('sh', ['\0']), { instanceOf: TypeError });
  await other.close();
  t.is(readdirSync('/dev/fd').length, before);
});

test.serial('the program has a controlling terminal of the right size, in UTF-8 mode', async (t) => {
  const pty = sh('stty size </dev/tty; read line; stty size; printf %s "$line" | wc -c', { cols: 100, rows: 30 });
  const text = textOf(pty.data$);
  await firstValueFrom(pty.data$);
  pty.resize(50, 10);
  pty.write('aé\x7f\n');
  t.regex(await text, /^30 100\n.*\n10 50\n *1\n$/);
});

test.serial('env extends ours, and odd names get through', async (t) => {
  const env = await textOf(fromPty('env', [], { env: { 'a.b%%': 'x y', IFS: 'x', HOME: undefined, PWD: undefined } }));
  t.regex(env, /^a\.b%%=x y$/m);
  t.regex(env, /^IFS=x$/m);
  t.regex(env, /^TERM=xterm-256color$/m);
  t.regex(env, /^PATH=/m);
  t.notRegex(env, /^(HOME|PWD)=/m);
});

test.serial('a large write arrives whole and in order (slow)', async (t) => {
  // It reads nothing until the kernel's buffer is full.
  const pty = sh(
    'stty raw -echo; trap "go=1" USR1; echo; until [ $go ]; do sleep .01; done; head -c 588895 | tail -n 1',
  );
  await firstValueFrom(pty.data$);
  for (let number = 1; number <= 100_000; number++) pty.write(`${number}\n`);
  t.true(pty.queuedBytes > 0);
  pty.kill('SIGUSR1');
  t.is(await textOf(pty.data$), '100000\n');
});

test.serial('a Ctrl-C that is written at once is not lost', async (t) => {
  const pty = spawnPty('sleep', ['600']);
  pty.write('\x03');
  t.is((await pty.exited).signal, 'SIGINT');
});

test.serial('after the exit, write, resize, kill and close do nothing', async (t) => {
  const pty = sh('exit 3');
  t.deepEqual(await pty.exited, { exitCode: 3, signal: undefined });
  pty.write('x');
  pty.resize(9, 9);
  pty.kill();
  pty.drain();
  await t.notThrowsAsync(Promise.all([pty.close(), pty[Symbol.asyncDispose]()]));
});

test.serial('close ends jobs that ignore signals, in groups of their own', async (t) => {
  const pty = spawnPty('bash', ['-c', "set -m; trap '' HUP TERM INT; sleep 600 & echo $!; wait"]);
  const job = Number(String(await firstValueFrom(pty.data$)));
  t.true(await isAlive(job));
  await pty.close();
  t.deepEqual([await isAlive(job), await isAlive(pty.pid)], [false, false]);
});

test.serial('a job that never stops printing does not hold up the exit', async (t) => {
  const pty = sh("trap '' HUP; yes & read line; exit 4");
  await firstValueFrom(pty.data$);
  pty.data$.subscribe();
  pty.write('\n');
  t.is((await pty.exited).exitCode, 4);
  await pty.close();
});

test.serial('fromPty is cold, and unsubscribing ends the child', async (t) => {
  const script = `import { fromPty } from 'ptyrx'; import { firstValueFrom } from 'rxjs';
    const source = fromPty('sh', ['-c', 'echo $$; exec sleep 600']);
    for (const run of [1, 2]) console.log(Number(String(await firstValueFrom(source))));`;
  const pids = (await runScript(script)).stdout.trim().split('\n');
  t.is(new Set(pids).size, 2);
  for (const pid of pids) t.false(await isAlive(pid));
});

test.serial('what cannot be started is a typed error that names it', async (t) => {
  const file = join(scratchFolder(t), 'plain');
  writeFileSync(file, '');
  t.throws(() => spawnPty('no-such-program'), {
    name: 'SpawnError',
    code: 'PROGRAM_NOT_FOUND',
    message: /no-such-program/,
  });
  t.throws(() => spawnPty(file), { code: 'PROGRAM_NOT_EXECUTABLE', message: /plain/ });
  await t.throwsAsync(lastValueFrom(fromPty('sh', [], { cwd: file })), { code: 'BAD_CWD', message: /plain/ });
});
