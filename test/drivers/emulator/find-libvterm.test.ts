import { mkdirSync, symlinkSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { findLibvterm } from '../../../drivers/emulator/find-libvterm.js';
import { needing, pathOf } from '../../helpers/programs.js';
import { scratchFolder } from '../../helpers/system.js';

const LOADER_PATH = process.platform === 'darwin' ? 'DYLD_LIBRARY_PATH' : 'LD_LIBRARY_PATH';

needing('libvterm')('libvterm is loaded by an absolute path, and never from the working folder', (t) => {
  const [before, cwd] = [process.env, process.cwd()];
  const folder = scratchFolder(t);
  const name = basename(pathOf('libvterm'));
  mkdirSync(join(folder, 'lib'));
  for (const place of ['.', 'lib']) symlinkSync(pathOf('libvterm'), join(folder, place, name));
  process.chdir(folder);
  t.teardown(() => {
    process.env = before;
    process.chdir(cwd);
  });
  const tried = (env) => {
    process.env = { ...before, PTYRX_LIBVTERM: '', ...env };
    const { found, passedOver } = findLibvterm();
    return [...passedOver, ...(found ? [found] : [])].map(({ file }) => file);
  };

  for (const env of [{ [LOADER_PATH]: ':.:lib', CONDA_PREFIX: '.', XDG_CACHE_HOME: '.' }, { PTYRX_LIBVTERM: name }]) {
    const strays = tried(env).filter((file) => !isAbsolute(file) || file.startsWith(folder));
    t.deepEqual(strays, []);
  }
  t.deepEqual(tried({ [LOADER_PATH]: join(folder, 'lib') }), [join(folder, 'lib', name)]);
  t.deepEqual(tried({ PTYRX_LIBVTERM: `./${name}` }), [join(folder, name)]);
});
