// The real programs that the tests drive. Each is taken from the system, or else from conda-forge into the cache folder.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../drivers/emulator/find-libvterm.js';
import { condaArguments, findInstaller } from '../drivers/emulator/install-libvterm.js';
import { findProgram } from '../drivers/process/find-program.js';

export const PROGRAMS = {
  'bash 4.4': { file: 'bash', version: /version 4\.4\./, conda: 'bash=4.4' },
  zsh: { conda: 'zsh' },
  'fish 3': { file: 'fish', version: /version 3\./, conda: 'fish=3' },
  'fish 4': { file: 'fish', version: /version 4\./, conda: 'fish=4' },
  pwsh: { conda: 'powershell' },
  starship: { conda: 'starship' },
  dash: {},
  // Debian's busybox-static can also be the whole of an image.
  busybox: {},
  bwrap: { conda: 'bubblewrap' },
  python3: { conda: 'python' },
  vim: { conda: 'vim' },
  nvim: { version: /NVIM v(?!0\.(\d|10)\.)/, conda: 'nvim' },
  less: { conda: 'less' },
  git: { conda: 'git' },
  lazygit: { conda: 'lazygit' },
  fzf: { conda: 'fzf' },
  btop: { conda: 'btop' },
  direnv: { conda: 'direnv' },
  gpg: { conda: 'gnupg' },
  ssh: { conda: 'openssh' },
  'ssh-keygen': { conda: 'openssh' },
  sshd: { conda: 'openssh' },
  // conda-forge does not have it. Debian's package is whiptail, and Fedora's and Homebrew's is newt.
  whiptail: {},
  // Debian's package has this name, and Homebrew's is pinentry.
  'pinentry-tty': {},
};

/** Only the soak and the check of the package need these. */
const OTHER_RUNTIMES = {
  bun: { conda: 'bun' },
  'node 20.5': { file: 'node', version: /^v20\.5\./, conda: 'nodejs=20.5' },
  'node 22': { file: 'node', version: /^v22\./, conda: 'nodejs=22' },
  'node 24': { file: 'node', version: /^v24\./, conda: 'nodejs=24' },
};
/** Only the tests of carriers need these. The other servers come from the system. */
const KUBERNETES = {
  etcd: { conda: 'etcd' },
  'kube-apiserver': { conda: 'kubernetes-server' },
  kubelet: { conda: 'kubernetes-node' },
  kubectl: { conda: 'kubernetes-client' },
};
const KNOWN = { ...PROGRAMS, ...OTHER_RUNTIMES, ...KUBERNETES };

function prefixOf(conda) {
  return join(cacheFolder(), 'test-programs', conda.replace('=', '-'));
}

/** The full path of a program, if it can be had. */
export function locate(name) {
  const { file = name, version, conda } = KNOWN[name] ?? {};
  const paths = [`${process.env.PATH}:/usr/sbin`, ...(conda ? [join(prefixOf(conda), 'bin')] : [])];
  return paths
    .map((PATH) => findProgram(file, { PATH }))
    .find((path) => path && (!version || version.test(spawnSync(path, ['--version']).stdout)));
}

/** Like `locate`, but installs the program if it must. */
export function obtain(name) {
  const { conda } = KNOWN[name] ?? {};
  const installer = findInstaller();
  if (!locate(name) && conda && installer) {
    console.error(`Installing ${conda} into ${prefixOf(conda)} with ${installer}`);
    rmSync(prefixOf(conda), { recursive: true, force: true });
    spawnSync(installer, condaArguments(prefixOf(conda), conda), { stdio: ['ignore', 2, 2] });
  }
  return locate(name);
}
