// Processes come and go while they are inspected, and some are closed to us: a failed read is an answer, not an error.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { isLikeMacOS } from '../like-macos.js';

export const hasProcFiles: boolean = process.platform === 'linux' && !isLikeMacOS;

export function readIfAllowed(path: string): string | undefined {
  return look(path, () => readFileSync(path, 'utf8'));
}

export function linkIfAllowed(path: string): string | undefined {
  return look(path, () => readlinkSync(path));
}

/** The entries of a folder that are numbers: processes, threads or descriptors. */
export function numbersIn(folder: string): number[] {
  return (look(folder, () => readdirSync(folder)) ?? []).map(Number).filter(Number.isInteger);
}

function look<T>(path: string, read: () => T): T | undefined {
  return hasProcFiles || !path.startsWith('/proc') ? attempt(read) : undefined;
}
