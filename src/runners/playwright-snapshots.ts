import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { loadPackage } from '../../drivers/lazy.js';
import { type SnapshotSlot, snapshotsOf } from './snapshot-slot.js';

/** What is used of Playwright's `test.info()`. */
interface TestInfo {
  readonly titlePath: readonly string[];
  readonly config: { readonly updateSnapshots: 'all' | 'changed' | 'missing' | 'none' };
  snapshotPath(name: string): string;
}

/** Playwright Test keeps each snapshot in a file of its own. As with its own, a run that writes a missing one fails. */
export function playwrightSlot(name: string | undefined): SnapshotSlot {
  const info = (loadPackage('@playwright/test') as { test: { info(): TestInfo } }).test.info();
  const test = snapshotsOf(info, '');
  const stem = [...info.titlePath.slice(1), name ?? '']
    .join(' ')
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-');
  let number = 1;
  while (test.keys.has(`${stem}-${number}`)) number++;
  test.keys.add(`${stem}-${number}`);
  const path = info.snapshotPath(`${stem}-${number}.txt`);
  // git may have checked it out with other line ends.
  const stored = existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : undefined;
  const { updateSnapshots: update } = info.config;
  const isUpdating = update === 'all' || update === 'changed';
  const mayWrite = isUpdating || (update !== 'none' && stored === undefined);
  return {
    isStored: stored !== undefined,
    mayWrite,
    test,
    storedAfter: 0,
    equals: (text) => text === stored,
    submit(actual) {
      if (actual === stored || !mayWrite) return { pass: actual === stored, actual, expected: stored };
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, actual);
      return { pass: isUpdating, reason: `No snapshot was stored, so ${path} was written. Read it, and run again.` };
    },
  };
}
