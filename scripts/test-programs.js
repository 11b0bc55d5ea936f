// The real programs that the tests drive. Each is taken from the system, or else from conda-forge into the cache folder.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../dist/drivers/emulator/find-libvterm.js';
import { condaArguments, findInstaller } from '../dist/drivers/emulator/install-libvterm.js';
import { findProgram } from '../dist/drivers/process/find-program.js';

const PROGRAMS = {
  zsh: { conda: 'zsh' },
  'fish 3': { file: 'fish', version: /version 3\./, conda: 'fish=3' },
  'fish 4': { file: 'fish', version: /version 4\./, conda: 'fish=4' },
  pwsh: { conda: 'powershell' },
  starship: { conda: 'starship' },
  python3: { conda: 'python' },
  vim: { conda: 'vim' },
  less: { conda: 'less' },
  git: { conda: 'git' },
  ssh: { conda: 'openssh' },
  'ssh-keygen': { conda: 'openssh' },
  sshd: { conda: 'openssh' },
  // conda-forge does not have it. Debian's package is whiptail, and Fedora's and Homebrew's is newt.
  whiptail: {},
};

function prefixOf(conda) {
  return join(cacheFolder(), 'test-programs', conda.replace('=', '-'));
}

/** The full path of a program, if it can be had. */
export function locate(name) {
  const { file = name, version, conda } = PROGRAMS[name] ?? {};
  const paths = [`${process.env.PATH}:/usr/sbin`, ...(conda ? [join(prefixOf(conda), 'bin')] : [])];
  return paths
    .map((PATH) => findProgram(file, { PATH }))
    .find((path) => path && (!version || version.test(spawnSync(path, ['--version']).stdout)));
}

export function installTestPrograms() {
  const installer = findInstaller();
  for (const [name, { conda }] of Object.entries(PROGRAMS)) {
    if (locate(name)) continue;
    if (conda && installer) {
      console.error(`Installing ${conda} into ${prefixOf(conda)} with ${installer}`);
      rmSync(prefixOf(conda), { recursive: true, force: true });
      spawnSync(installer, condaArguments(prefixOf(conda), conda), { stdio: ['ignore', 2, 2] });
    }
    if (!locate(name))
      console.error(`${name} is missing, so the tests that need it are skipped. With CI=true they fail.`);
  }
}
