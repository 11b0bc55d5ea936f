import { closeSync, openSync, readSync } from 'node:fs';
import { attempt } from '../../drivers/attempt.js';

/** `#!`, ELF, Mach-O and a universal binary, in hex. */
const PROGRAM_START = /^(2321|7f454c46|c[ef]faedfe|cafebab[ef])/;

/** An execute bit says little: every file on a Windows drive has one. A file that may be run and not read is a binary. */
export function isProgram(path: string): boolean {
  const fd = attempt(() => openSync(path, 'r'));
  if (fd === undefined) return true;
  const start = Buffer.alloc(4);
  attempt(() => readSync(fd, start));
  closeSync(fd);
  return PROGRAM_START.test(start.toString('hex'));
}
