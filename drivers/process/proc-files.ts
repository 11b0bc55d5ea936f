// Processes come and go while they are inspected, and some are closed to us: a failed read is an answer, not an error.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { attempt } from '../attempt.js';

export const hasProcFiles: boolean = process.platform === 'linux';

export function readIfAllowed(path: string): string | undefined {
  return attempt(() => readFileSync(path, 'utf8'));
}

export function linkIfAllowed(path: string): string | undefined {
  return attempt(() => readlinkSync(path));
}

/** The entries of a folder that are numbers: processes, threads or descriptors. */
export function numbersIn(folder: string): number[] {
  return (attempt(() => readdirSync(folder)) ?? []).map(Number).filter(Number.isInteger);
}
