import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, isAbsolute, join, normalize, resolve } from 'node:path';
import { attempt } from '../../drivers/attempt.js';
import { onFile } from '../../drivers/errors.js';
import type { Environment } from '../../drivers/process/find-program.js';
import { type InheritEnv, TOOLCHAIN_FOLDERS } from '../../drivers/pty/inherited-environment.js';

export interface IsolateOptions {
  /** The files are named by their paths in the home. A path that ends in `/` is an empty folder, and a text that starts with `#!` can be run. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
}

const XDG_FOLDERS = {
  XDG_CONFIG_HOME: '.config',
  XDG_CACHE_HOME: '.cache',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
  XDG_RUNTIME_DIR: '.local/run',
};
const REMOVAL_MS = 2000;
const REMEDY = "Check TMPDIR and the files' names.";

const open = new Set<IsolatedHome>();
const removeAll = (): void => {
  for (const home of open) home.remove();
};

/** A temporary home and working folder for one program. */
export class IsolatedHome {
  readonly path: string;

  constructor(options: true | IsolateOptions) {
    const files = Object.entries(options === true ? {} : (options.files ?? {}));
    for (const [name, content] of files) checkFile(name, content);
    // A program reports its real path, and on macOS the temporary folder is behind a link.
    this.path = onFile('make the isolated home', REMEDY, () =>
      realpathSync(mkdtempSync(join(tmpdir(), 'ptyrx-home-'))),
    );
    if (open.add(this).size === 1) process.on('exit', removeAll);
    try {
      onFile('fill the isolated home', REMEDY, () => this.fill(files));
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  /** What the test names stands. A copy of all of `process.env` names only what it changes. */
  environment(env: Environment = {}, inherited: InheritEnv = false): Environment {
    const isCopy = Object.keys(process.env).every((name) => name in env);
    const own = Object.entries({ HOME: '', ...XDG_FOLDERS })
      .filter(([name]) => !(Array.isArray(inherited) && inherited.includes(name) && process.env[name]))
      .map(([name, folder]) => [name, join(this.path, folder)]);
    const toolchains = Object.entries(TOOLCHAIN_FOLDERS)
      .map(([name, folder]) => [name, process.env[name] ?? join(homedir(), folder)])
      .filter(([, folder]) => existsSync(folder));
    const meant = Object.entries(env).filter(
      ([name, value]) => !(isCopy || name === 'HOME' || name in XDG_FOLDERS) || value !== process.env[name],
    );
    return Object.fromEntries([...own, ...toolchains, ...meant]);
  }

  /** A relative path means one of the test's files if there is such a one, and else what it would without `isolate`. */
  locate(program: string): string {
    const isOwn = !normalize(program).startsWith('..') && existsSync(join(this.path, program));
    return program.includes('/') && !isOwn ? resolve(program) : program;
  }

  /** A daemon of the program may still be adding files, so this goes on trying. It never throws. */
  remove(): void {
    if (!open.has(this)) return;
    const giveUpAt = performance.now() + REMOVAL_MS;
    while (existsSync(this.path) && performance.now() < giveUpAt) {
      attempt(() => unlock(this.path));
      attempt(() => rmSync(this.path, { recursive: true, force: true }));
    }
    if (existsSync(this.path)) {
      process.emitWarning(`The isolated home ${this.path} could not be removed yet.`, 'PtyrxWarning');
      return;
    }
    open.delete(this);
    if (open.size === 0) process.off('exit', removeAll);
  }

  private fill(files: readonly [string, string | Uint8Array][]): void {
    for (const folder of Object.values(XDG_FOLDERS))
      mkdirSync(join(this.path, folder), { recursive: true, mode: 0o700 });
    for (const [name, content] of files) {
      const path = join(this.path, name);
      mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
      const mode = typeof content === 'string' && content.startsWith('#!') ? 0o755 : 0o644;
      if (!name.endsWith('/')) writeFileSync(path, content, { mode });
    }
  }
}

function checkFile(name: string, content: unknown): void {
  if (isAbsolute(name) || /^(\.\.?|~)(\/|$)/.test(normalize(name)))
    throw new RangeError(
      `The path ${JSON.stringify(name)} must be within the isolated home, such as ".config/app/rc".`,
    );
  if (name.endsWith('/') && content !== '')
    throw new RangeError(
      `${JSON.stringify(name)} is a folder, so its value must be ''. Give each file its whole path.`,
    );
  if (typeof content !== 'string' && !ArrayBuffer.isView(content))
    throw new TypeError(
      `The file ${JSON.stringify(name)} must be a string or bytes. Write a folder as part of its path.`,
    );
}

/** Go's module cache, for one, is made of read-only folders. */
function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) unlock(join(folder, entry.name));
}
