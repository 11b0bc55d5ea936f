import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { SpawnError } from '../errors.js';

const DEFAULT_PATH = '/usr/local/bin:/usr/bin:/bin';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The file that `exec` would run for this name, if there is one. */
export function findProgram(file: string, env: Environment = process.env, cwd = '.'): string | undefined {
  return candidates(file, env, cwd).find(isExecutable);
}

/** Throws a `SpawnError` unless `exec` would find the program. */
export function requireProgram(file: string, env: Environment, cwd: string): void {
  if (findProgram(file, env, cwd) !== undefined) return;
  const name = JSON.stringify(file);
  if (file.includes('/') && existsSync(resolve(cwd, file))) {
    throw new SpawnError('PROGRAM_NOT_EXECUTABLE', `${name} is not an executable file. Check its permissions.`);
  }
  throw new SpawnError('PROGRAM_NOT_FOUND', `The program ${name} was not found. Install it, or give its full path.`);
}

export function isFolder(path: string): boolean {
  return isSearchable(path) && statSync(path).isDirectory();
}

function candidates(file: string, env: Environment, cwd: string): string[] {
  if (file.includes('/')) return [resolve(cwd, file)];
  return (env.PATH ?? DEFAULT_PATH).split(delimiter).map((folder) => resolve(cwd, folder, file));
}

function isExecutable(path: string): boolean {
  return isSearchable(path) && statSync(path).isFile();
}

function isSearchable(path: string): boolean {
  // Asked first because it is much cheaper than an exception.
  if (!existsSync(path)) return false;
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
