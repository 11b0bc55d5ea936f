import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { PTYRX } from '../../helpers/built.js';
import { needing, pathOf } from '../../helpers/programs.js';
import { execute, runScript, scratchFolder } from '../../helpers/system.js';

async function engineWith(emulator, env) {
  const script = `import { libvterm, screen } from 'ptyrx'; import { of } from 'rxjs';
    of().pipe(screen({ emulator: ${emulator} })).subscribe({ next: (frame) => console.log(frame.engine), error: (error) => console.log(error.name, error.message) });`;
  return (await runScript(script, { env })).stdout;
}
const ptyrx = (args, env) => execute(process.execPath, [PTYRX, ...args], { env: { PTYRX_ENGINE: '', ...env } });
/** Like libvterm 0.1, this loads and lacks the symbol. */
const OTHER_LIBRARY = process.platform === 'darwin' ? 'libz.dylib' : 'libm.so.6';

test('the model is the default, needs no library, and takes no notice of PTYRX_ENGINE', async (t) => {
  t.is(await engineWith('undefined', { PTYRX_LIBVTERM: OTHER_LIBRARY, PTYRX_ENGINE: 'xterm' }), 'builtin\n');
});

test('libvterm does not fall back when it is missing', async (t) => {
  t.regex(
    await engineWith('libvterm', { PTYRX_LIBVTERM: '/absent.so' }),
    /^EngineError .*\n.*absent.so: not there\n.*ptyrx setup/,
  );
});

test('doctor says what was found, what was passed over, and what to do', async (t) => {
  const { code, stdout } = await ptyrx(['doctor'], { PTYRX_LIBVTERM: OTHER_LIBRARY });
  t.is(code, 0);
  t.regex(
    stdout,
    /Engine: builtin\. vtermdriver uses xterm\.\n.*\n {2}passed over \S+: older than libvterm 0\.3.*\n.*ptyrx setup/,
  );
  t.regex(stdout, /bash +\/\S+, version \d/);
  t.like(await ptyrx(['doctor'], { PTYRX_LIBVTERM: '/absent.so', PTYRX_ENGINE: 'libvterm' }), { code: 1 });
  t.regex((await ptyrx(['setup'], { PTYRX_LIBVTERM: '/absent.so' })).stderr, /PTYRX_LIBVTERM names/);
});

needing('libvterm')('setup uses the installer that is there, or else prints the command', async (t) => {
  const folder = scratchFolder(t);
  const env = { XDG_CACHE_HOME: folder, PATH: folder, PTYRX_LIBVTERM: '', CONDA_PREFIX: '' };
  const without = await ptyrx(['setup'], env);
  // With a libvterm of the system's own, there is nothing to install.
  if (without.code === 0) return t.regex(without.stdout, /^libvterm 0\.3: /);
  t.regex(without.stderr, /\n {2}(micromamba create .*libvterm=0\.3\.3|brew install libvterm)\n/);

  const staged = join(folder, 'staged/lib');
  mkdirSync(staged, { recursive: true });
  mkdirSync(join(folder, 'ptyrx'));
  symlinkSync(pathOf('libvterm'), join(staged, pathOf('libvterm').split('/').at(-1)));
  writeFileSync(join(folder, 'mamba'), `#!/bin/sh\n/bin/mv '${dirname(staged)}' "$5"`, { mode: 0o755 });
  const { stdout } = await ptyrx(['setup'], env);
  t.true(stdout.startsWith(`libvterm 0.3: ${folder}/ptyrx/libvterm/`) && existsSync(stdout.slice(14, -1)));
});

test('importing ptyrx loads no native code', async (t) => {
  const script = `let loads = 0; const { dlopen } = process; process.dlopen = (...args) => { loads++; return dlopen(...args); };
    const { spawnPty } = await import('ptyrx'); const atImport = loads; await spawnPty('true').exited; console.log(atImport, loads);`;
  t.is((await runScript(script)).stdout, '0 2\n');
});

needing('libvterm')('any number of screens share two callback slots, and 1,000 can be alive at once', async (t) => {
  const script = `import koffi from 'koffi'; import { libvterm, screen } from 'ptyrx'; import { Subject } from 'rxjs';
    const inputs = Array.from({ length: 1000 }, () => new Subject()); let right = 0;
    inputs.forEach((input, index) => input.pipe(screen({ emulator: libvterm, rows: 2 })).subscribe((frame) => { right += frame.scrollback[0] === String(index); }));
    inputs.forEach((input, index) => input.next(Buffer.from(index + '\\r\\n\\r\\n')));
    const slots = koffi.stats().callbacks;
    for (const input of inputs) input.complete();
    console.log(right, slots);`;
  t.is((await runScript(script)).stdout, '1000 2\n');
});
