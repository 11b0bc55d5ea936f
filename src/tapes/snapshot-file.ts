import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { onFile } from '../../drivers/errors.js';
import type { SnapshotSlot, TestSnapshots } from '../runners/snapshot-slot.js';

/** Which snapshots a run may write. */
export type Storing = 'all' | 'missing' | 'none';

/** The snapshot "open" of menu.tape is menu.open.txt. A name's dots and slashes are encoded, so it stays in that folder. */
export function snapshotPath(tapeFile: string, name: string): string {
  const encoded = name.replace(/[^\p{L}\p{N} _-]/gu, (other) =>
    Buffer.from(other).toString('hex').replace(/../g, '%$&'),
  );
  return `${tapeFile.replace(/\.tape$/, '')}.${encoded}.txt`;
}

/** A name that the tape has used before stands for that same screen, so it is only compared. */
export function fileSlot(path: string, storing: Storing, test: TestSnapshots, onWrite: () => void): SnapshotSlot {
  const read = (): string => new TextDecoder().decode(readFileSync(path));
  // An editor or git may have changed the line ends, and the decoder drops a byte order mark.
  const stored = existsSync(path)
    ? `${onFile('read the snapshot', 'Make it a readable file.', read).replaceAll('\r\n', '\n').trimEnd()}\n`
    : undefined;
  const mayWrite = !test.keys.has(path) && (storing === 'all' || (storing === 'missing' && stored === undefined));
  test.keys.add(path);
  return {
    isStored: stored !== undefined,
    mayWrite,
    test,
    storedAfter: 0,
    equals: (text) => text === stored,
    submit(actual) {
      if (actual === stored || !mayWrite) return { pass: actual === stored, actual, expected: stored };
      onFile('write the snapshot', "Make the tape's folder writable.", () => writeFileSync(path, actual));
      onWrite();
      return { pass: true };
    },
  };
}

/** Rows keep their places on a screen, so two snapshots are compared line by line. */
export function differenceOf(path: string, stored: string, actual: string): string {
  const [old, now] = [stored.trimEnd().split('\n'), actual.trimEnd().split('\n')];
  const lines = (old.length > now.length ? old : now).flatMap((_, index) =>
    old[index] === now[index] ? [] : [`- ${old[index] ?? ''}`, `+ ${now[index] ?? ''}`],
  );
  return [`${path} (-) differs from the screen (+). If the screen is right, store it with -u.`, ...lines].join('\n');
}
