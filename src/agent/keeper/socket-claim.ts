// Keepers take turns, under a lock on their folder, so that none takes a new socket for a stale one.
import { once } from 'node:events';
import { closeSync, fstatSync, mkdirSync, openSync, rmdirSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import { attempt } from '../../../drivers/attempt.js';
import { errnoOf, fileError } from '../../../drivers/errors.js';
import { lockExclusively, tryToLock } from '../../../drivers/ffi/libc.js';
import { isLikeMacOS } from '../../../drivers/like-macos.js';
import { checkFolder } from './address.js';

export interface Claim {
  readonly path: string;
  /** Whether a keeper has died there. */
  readonly wasStale: boolean;
}

/** Calls `listen` if no keeper has the socket. */
export async function claimSocket(path: string, listen: (claim: Claim) => Promise<void>): Promise<void> {
  makeFolder(dirname(path));
  const lock = lockFolder(path);
  if (lock === undefined) return;
  try {
    const refusal = await refusalAt(path);
    if (refusal !== 'ENOENT' && refusal !== 'ECONNREFUSED') return;
    if (isLikeMacOS && !lockForLife(path)) return;
    rmSync(path, { force: true });
    await listen({ path, wasStale: refusal === 'ECONNREFUSED' });
  } finally {
    closeSync(lock);
  }
}

/** Once the socket is closed. The folder stays if another keeper has one there. */
export function removeFolder(path: string): void {
  const lock = attempt(() => lockFolder(path));
  if (lock === undefined) return;
  rmSync(lockOf(path), { force: true });
  attempt(() => rmdirSync(dirname(path)));
  closeSync(lock);
}

/** On macOS a live keeper refuses too, when its queue is full. Its lock tells it from a dead one. */
function lockForLife(socket: string): boolean {
  const fd = openSync(lockOf(socket), 'w', 0o600);
  if (tryToLock(fd)) return true;
  closeSync(fd);
  return false;
}

function lockOf(socket: string): string {
  return `${socket}.lock`;
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (cause) {
    if (errnoOf(cause) === 'EEXIST') return;
    throw fileError('make its folder', 'Set XDG_RUNTIME_DIR to a writable one.', cause);
  }
}

/** Nothing if a keeper that was ending has removed the folder meanwhile. */
function lockFolder(path: string): number | undefined {
  const folder = checkFolder(path) === undefined ? undefined : attempt(() => openSync(dirname(path), 'r'));
  if (folder === undefined) return undefined;
  lockExclusively(folder);
  if (fstatSync(folder).ino === checkFolder(path)) return folder;
  closeSync(folder);
  return undefined;
}

async function refusalAt(path: string): Promise<string | undefined> {
  const socket = connect(path);
  const refusal = await once(socket, 'connect').then(() => undefined, errnoOf);
  socket.destroy();
  return refusal;
}
