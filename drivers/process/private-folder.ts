import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { attempt } from '../attempt.js';
import { onFile } from '../errors.js';
import { Janitor } from './janitor.js';

/** A temporary folder that only the user can enter, and that is removed even if this process is killed. */
export class PrivateFolder {
  readonly path: string;
  private janitor: Janitor | undefined;

  constructor(janitorFunctions = '') {
    this.path = onFile(`create a temporary folder in ${tmpdir()}`, 'Set TMPDIR to a writable folder.', () =>
      mkdtempSync(join(resolve(tmpdir()), 'ptyrx-')),
    );
    // The janitor is a safety net: when the system cannot start it, everything else still works.
    this.janitor = attempt(() => new Janitor(this.path, janitorFunctions));
  }

  /** Has the session of this process ended too, if we die before `remove()`. */
  guardSession(leader: number): void {
    this.janitor?.guardSession(leader);
  }

  async remove(): Promise<void> {
    const { janitor } = this;
    this.janitor = undefined;
    attempt(() => rmSync(this.path, { recursive: true, force: true }));
    await janitor?.dismiss();
  }
}
