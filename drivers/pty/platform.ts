import { SpawnError } from '../errors.js';

/** Called first of all, since on Windows the search for a program or a folder would fail with advice that misleads. */
export function requirePtys(): void {
  if (process.versions.deno !== undefined) {
    throw new SpawnError(
      'UNSUPPORTED',
      'ptyrx cannot open ptys under Deno, whose node:fs and node:tty refuse a descriptor that native code has opened. Run it with Node or Bun.',
    );
  }
  if (process.platform !== 'win32') return;
  throw new SpawnError('UNSUPPORTED', 'ptyrx opens ptys on Linux and macOS only. On Windows, run it under WSL.');
}
