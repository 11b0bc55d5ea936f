import { closeSync, openSync, writeSync } from 'node:fs';
import { attempt } from '../../../drivers/attempt.js';
import { messageOf } from '../../../drivers/errors.js';
import { claimSocket } from './socket-claim.js';

/**
 * This is the keeper's process. It closes its standard output once it listens, or has found that another keeper does,
 * and says there why if it cannot. Its standard input stays open until the client that has started it is connected.
 */
export async function runKeeper(path: string): Promise<number> {
  try {
    await claimSocket(path, async (claim) => (await import('./keeper.js')).serve(claim, process.stdin));
  } catch (error) {
    attempt(() => writeSync(1, messageOf(error)));
    process.exit(1);
  }
  closeSync(1);
  // Otherwise the next descriptor that is opened would be taken for standard output.
  openSync('/dev/null', 'w');
  return 0;
}
