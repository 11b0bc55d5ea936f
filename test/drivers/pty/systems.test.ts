import test from 'ava';
import { Shell } from 'ptyrx';
import { onLinux } from '../../helpers/programs.js';
import { runScript, scratchFolder } from '../../helpers/system.js';

onLinux()('on musl, libc opens and resizes the pty, and node-pty is never loaded', async (t) => {
  const { stdout, stderr } = await runScript(`
    import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    const { readFileSync } = fs; const { dlopen } = process; const loaded = [];
    fs.readFileSync = (path, ...rest) => path === '/proc/self/maps' ? '/lib/ld-musl-x86_64.so.1' : readFileSync(path, ...rest);
    syncBuiltinESMExports();
    process.dlopen = (...args) => { loaded.push(args[1]); return dlopen(...args); };
    const { Terminal } = await import('ptyrx');
    const terminal = await Terminal.launch('sh', ['-c', 'stty size; read x; stty size; cat'], { cols: 50, rows: 9 });
    await terminal.waitForText('9 50');
    await terminal.resize(61, 17);
    await terminal.type('\\n');
    await terminal.waitForText('17 61');
    await terminal.close();
    console.log(loaded.join());`);
  t.regex(stdout, /koffi\.node/, stderr);
  t.notRegex(stdout, /pty\.node/);
});

test('on Windows, what needs a pty says to use WSL, and the operators work', async (t) => {
  const { stdout, stderr } = await runScript(`
    import { lastValueFrom, of } from 'rxjs';
    const { Shell, Terminal, spawnPty, screen, plainText } = await import('ptyrx');
    Object.defineProperty(process, 'platform', { value: 'win32' });
    process.env.TMPDIR = process.env.PATH = '/missing';
    const starts = [() => Shell.open(), () => Terminal.launch('cmd', [], { record: '/missing/a' }), async () => spawnPty('cmd')];
    for (const start of starts) await start().catch((error) => console.log(error.code, /WSL/.test(error.message)));
    const bytes = of(Buffer.from('\\x1b[1mhi'));
    console.log(await lastValueFrom(bytes.pipe(plainText())), (await lastValueFrom(bytes.pipe(screen()))).text().trim());`);
  t.is(stdout, `${'UNSUPPORTED true\n'.repeat(3)}hi hi\n`, stderr);
});

test('with no supported shell, the error says what to install', async (t) => {
  const env = { SHELL: '/bin/ash', PATH: scratchFolder(t) };
  await t.throwsAsync(Shell.open({ env }), { code: 'PROGRAM_NOT_FOUND', message: /apk add bash/ });
});
