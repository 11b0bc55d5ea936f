import { createHash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { FileError } from '../../drivers/errors.js';

/** The shortest limit of a socket's path, which is macOS's. */
const MAX_PATH_BYTES = 103;

/** Each project has a keeper for each carrier, so a client cannot reach a shell that was opened with another. */
export function socketPathFor(via: readonly string[] | undefined): string {
  const project = process.env.PTYRX_PROJECT || projectAround(process.cwd());
  const key = createHash('sha256')
    .update(JSON.stringify([project, via]))
    .digest('hex');
  const folder = resolve(process.env.XDG_RUNTIME_DIR || tmpdir(), `ptyrx-keeper-${process.getuid?.()}`);
  const path = join(folder, key.slice(0, 24));
  if (Buffer.byteLength(path) > MAX_PATH_BYTES) {
    throw new FileError(`The path ${path} is too long for a socket. Set XDG_RUNTIME_DIR to a shorter one.`);
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  checkPrivate(folder);
  return path;
}

export function checkPrivate(folder: string): void {
  const stats = lstatSync(folder);
  const fault =
    (stats.isSymbolicLink() && 'is a link') ||
    (stats.uid !== process.getuid?.() && "is someone else's") ||
    ((stats.mode & 0o077) !== 0 && 'is open to others');
  if (!fault) return;
  throw new FileError(`The keeper's folder ${folder} ${fault}. Remove it, or set XDG_RUNTIME_DIR to a private folder.`);
}

function projectAround(cwd: string): string {
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return cwd;
  }
}
