import { createHash } from 'node:crypto';
import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { attempt } from '../../../drivers/attempt.js';
import { FileError } from '../../../drivers/errors.js';

/** The shortest limit of a socket's path, which is macOS's. */
const MAX_PATH_BYTES = 103;

/** Each project has a keeper for each carrier, so a client cannot reach a shell that was opened with another. */
export interface Address {
  readonly project: string;
  readonly via: readonly string[] | undefined;
  /** Of the socket, in a private folder. */
  readonly path: string;
}

/** Of `folder`, or else of the working folder. */
export function findProject(folder?: string): string {
  if (process.env.PTYRX_PROJECT) return process.env.PTYRX_PROJECT;
  // As the working folder of a client that stands there would be named.
  return projectAround(
    folder === undefined ? workingFolder() : (attempt(() => realpathSync(folder)) ?? resolve(folder)),
  );
}

export function findAddress(words: readonly string[] | undefined, project = findProject()): Address {
  // `./enter.sh` is another carrier in another folder.
  const via = words?.map((word, index) => (index === 0 && word.includes('/') ? resolve(word) : word));
  const key = createHash('sha256')
    .update(JSON.stringify([project, via]))
    .digest('hex');
  const folder = resolve(process.env.XDG_RUNTIME_DIR || tmpdir(), `ptyrx-keeper-${process.getuid?.()}`);
  const path = join(folder, key.slice(0, 16));
  if (Buffer.byteLength(path) > MAX_PATH_BYTES) {
    throw new FileError(`The path ${path} is too long for a socket. Set XDG_RUNTIME_DIR to a shorter one.`);
  }
  return { project, via, path };
}

/** The inode of the socket's folder, if it is there. Throws unless it is ours alone. */
export function checkFolder(path: string): number | undefined {
  const folder = dirname(path);
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const fault =
    (stats.isSymbolicLink() && 'is a link') ||
    (!stats.isDirectory() && 'is no folder') ||
    (stats.uid !== process.getuid?.() && "is someone else's") ||
    ((stats.mode & 0o077) !== 0 && 'is open to others');
  if (!fault) return stats.ino;
  throw new FileError(`The keeper's folder ${folder} ${fault}. Remove it, or set XDG_RUNTIME_DIR to a private folder.`);
}

export function workingFolder(): string {
  try {
    return process.cwd();
  } catch (cause) {
    throw new FileError('The working folder has been removed. Change to another, and try again.', { cause });
  }
}

function projectAround(cwd: string): string {
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return cwd;
  }
}
