import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { locate } from '../../scripts/test-programs.js';
import { fillWithBusybox } from '../helpers/busybox-root.js';

/** The folders of two images, by the shell that each offers. No registry is needed. */
export function makeRoots(folder) {
  const roots = { sh: join(folder, 'sh'), bash: join(folder, 'bash') };
  for (const root of Object.values(roots)) {
    fillWithBusybox(root, locate('busybox'));
    for (const name of ['etc', 'tmp']) mkdirSync(join(root, name));
    chmodSync(join(root, 'tmp'), 0o1777);
    writeFileSync(join(root, 'etc/passwd'), 'root:x:0:0::/:/bin/sh\nada:x:1000:1000::/:/bin/sh\n');
    writeFileSync(join(root, 'etc/group'), 'root:x:0:\nada:x:1000:\n');
  }
  const libraries = execFileSync('ldd', [locate('bash')], { encoding: 'utf8' }).match(/\/\S+/g);
  for (const [from, to] of [[locate('bash'), '/bin/bash'], ...libraries.map((path) => [path, path])]) {
    mkdirSync(dirname(join(roots.bash, to)), { recursive: true });
    copyFileSync(from, join(roots.bash, to));
  }
  return roots;
}

export function tarOf(root) {
  execFileSync('tar', ['-C', root, '-cf', `${root}.tar`, '.']);
  return `${root}.tar`;
}
