import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { machine } from 'node:os';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { attempt } from '../attempt.js';

/**
 * The files that the system's loader would find for a library's name, but never one in the working folder. Given a bare
 * name, macOS looks there, and so does Linux if LD_LIBRARY_PATH has an empty entry: a checkout could supply the code.
 */
export function systemLibraries(name: string): string[] {
  const files = process.platform === 'darwin' ? onMacOS(name) : onLinux(name);
  const present = files.filter((file) => isAbsolute(file) && existsSync(file));
  // /lib is often a link to /usr/lib.
  const real = present.map((file) => realpathSync(file));
  return present.filter((_, index) => real.indexOf(real[index]) === index);
}

function onMacOS(name: string): string[] {
  const folders = [...foldersIn('DYLD_LIBRARY_PATH'), ...foldersIn('DYLD_FALLBACK_LIBRARY_PATH'), '/opt/local/lib'];
  return folders.map((folder) => join(folder, name));
}

function onLinux(name: string): string[] {
  // glibc's cache holds its paths as C strings. musl has none, and looks in the usual folders.
  const cache = attempt(() => readFileSync('/etc/ld.so.cache', 'utf8')) ?? '';
  const usual = [`/usr/lib/${machine()}-linux-gnu`, '/usr/lib64', '/usr/lib', '/lib'];
  return [
    ...foldersIn('LD_LIBRARY_PATH').map((folder) => join(folder, name)),
    ...cache.split('\0').filter((path) => path.endsWith(name) && basename(path) === name),
    ...usual.map((folder) => join(folder, name)),
  ];
}

function foldersIn(variable: string): string[] {
  return process.env[variable]?.split(delimiter) ?? [];
}
