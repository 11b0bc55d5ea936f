import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { attempt } from '../../../drivers/attempt.js';

const KEPT_MS = 24 * 60 * 60 * 1000;

/** Where a project's entered names are stored. */
export function namesFolderOf(project: string): string {
  const { XDG_STATE_HOME = '' } = process.env;
  const state = isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : join(homedir(), '.local/state');
  return join(state, 'ptyrx/entered', hashOf(project));
}

/**
 * The names that have stood for an entered shell, in any letter case. With a `folder`, each is also an empty file there,
 * for a day from its last use: servers that share it then need no lock.
 */
export class EnteredNames {
  private readonly names = new Set<string>();

  /** Gives false if it could not be stored. `main` is left out, since it is every tool's default. */
  add(name: string, folder?: string): boolean {
    const key = name.toLowerCase();
    if (key === 'main') return true;
    this.names.add(key);
    return folder === undefined || (attempt(() => store(folder, hashOf(key))) ?? false);
  }

  has(name: string, folder?: string): boolean {
    const key = name.toLowerCase();
    return this.names.has(key) || (folder !== undefined && isFresh(join(folder, hashOf(key))));
  }
}

function store(folder: string, file: string): true {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, file), '');
  for (const other of readdirSync(folder))
    if (!isFresh(join(folder, other))) rmSync(join(folder, other), { force: true });
  return true;
}

function isFresh(path: string): boolean {
  return Date.now() - (attempt(() => statSync(path).mtimeMs) ?? 0) < KEPT_MS;
}

/** A name may have any character, and a file's may not. */
function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}
