import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface Trial {
  /** To be run in the folder that it was prepared in. */
  readonly command: string;
  /** In the text of a run that did its work. */
  readonly says: RegExp;
  /** In the output of a run that drew its progress. */
  readonly draws: string;
}

/** Real programs that redraw. Each prepares an empty folder, uses no network, and changes nothing outside the folder. */
export const programs: Record<string, (folder: string) => Trial> = { apt, npm, git, ink };

function apt(folder: string): Trial {
  const root = join(folder, 'root');
  for (let number = 1; number <= 12; number++) {
    const name = `trial-${number}`;
    const fields = [
      `Package: ${name}`,
      'Version: 1.0',
      'Architecture: all',
      'Maintainer: Trial',
      'Description: A file',
    ];
    write(join(folder, name, 'DEBIAN/control'), `${fields.join('\n')}\n`);
    write(join(folder, name, 'opt', name), name);
    execFileSync('dpkg-deb', ['--build', '--root-owner-group', name], { cwd: folder });
  }
  for (const path of ['etc/apt/apt.conf.d', 'etc/apt/preferences.d', 'etc/apt/sources.list.d', 'var/log/apt'])
    mkdirSync(join(root, path), { recursive: true });
  for (const path of ['var/lib/apt/lists/partial', 'var/cache/apt/archives/partial', 'var/lib/dpkg/updates'])
    mkdirSync(join(root, path), { recursive: true });
  write(join(root, 'var/lib/dpkg/status'), '');
  // Read before the machine's own settings, so that `Dir` keeps apt away from those and from their hooks.
  write(
    join(folder, 'apt.conf'),
    `Dir "${root}";
    Dir::State::status "${root}/var/lib/dpkg/status";
    DPkg::Options { "--root=${root}"; "--log=${root}/dpkg.log"; "--force-not-root"; "--force-bad-path"; };
    Dpkg::Progress-Fancy "true";\n`,
  );
  return {
    command: 'APT_CONFIG=$PWD/apt.conf apt-get install -y ./*.deb',
    says: /Setting up trial-12/,
    draws: 'Progress: [',
  };
}

function npm(folder: string): Trial {
  for (let number = 1; number <= 8; number++) {
    const manifest = { name: `trial-${number}`, version: '1.0.0' };
    write(join(folder, 'package/package.json'), JSON.stringify(manifest));
    execFileSync('tar', ['czf', `trial-${number}.tgz`, 'package'], { cwd: folder });
  }
  write(join(folder, 'package.json'), '{}');
  const flags = '--offline --no-audit --no-fund --no-update-notifier --cache cache --progress --loglevel info';
  return { command: `env -u CI npm install ${flags} ./*.tgz`, says: /added 8 packages/, draws: '\x1b[1G\x1b[0K' };
}

function git(folder: string): Trial {
  const cwd = join(folder, 'source');
  for (let number = 0; number < 400; number++) write(join(cwd, `file-${number}`), randomBytes(2048).toString('hex'));
  const author = ['-c', 'user.name=Trial', '-c', 'user.email=trial@example.com'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Add files']])
    execFileSync('git', args, { cwd, stdio: 'pipe' });
  return { command: 'git clone --progress "file://$PWD/source" copy', says: /Receiving objects: 100%/, draws: ' 50% ' };
}

function ink(): Trial {
  const program = fileURLToPath(new URL('ink-tasks.js', import.meta.url));
  return { command: `env -u CI '${process.execPath}' '${program}'`, says: /40 of 40/, draws: '\x1b[2K\x1b[1A' };
}

function write(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
