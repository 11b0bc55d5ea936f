import { existsSync, readFileSync } from 'node:fs';
import { loadPackage } from '../../drivers/lazy.js';
import { type SnapshotSlot, snapshotsOf } from './snapshot-slot.js';

/** What is used of Playwright's `test.info()`. */
interface TestInfo {
  readonly titlePath: readonly string[];
  readonly config: { readonly updateSnapshots: 'all' | 'changed' | 'missing' | 'none' | 'default' };
  readonly project: { readonly ignoreSnapshots?: boolean };
  snapshotPath(name: string): string;
}

interface Playwright {
  readonly test: { info(): TestInfo };
  expect(text: string): { toMatchSnapshot(name: string): void };
}

/** Playwright Test keeps each snapshot in a file of its own. */
export function playwrightSlot(name: string | undefined): SnapshotSlot {
  const playwright = loadPackage('@playwright/test') as Playwright;
  const info = playwright.test.info();
  const test = snapshotsOf(info, '');
  const stem = [...info.titlePath.slice(1), name ?? '']
    .join(' ')
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-');
  let number = 1;
  while (test.keys.has(`${stem}-${number}`)) number++;
  test.keys.add(`${stem}-${number}`);
  const file = `${stem}-${number}.txt`;
  const path = info.snapshotPath(file);
  // git may have checked it out with other line ends.
  const stored = existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : undefined;
  const { updateSnapshots: update } = info.config;
  const isUpdating = update === 'all' || update === 'changed';
  const mayWrite = isUpdating || (update !== 'none' && stored === undefined);
  return {
    isStored: stored !== undefined,
    mayWrite,
    isIgnored: info.project.ignoreSnapshots,
    test,
    storedAfter: 0,
    equals: (text) => text === stored,
    submit(actual) {
      if (actual === stored || !mayWrite) return { pass: actual === stored, actual, expected: stored };
      // Its own matcher does the writing, and so decides whether that fails the test, and forbids a retry if so.
      playwright.expect(actual).toMatchSnapshot(file);
      return { pass: true };
    },
  };
}
