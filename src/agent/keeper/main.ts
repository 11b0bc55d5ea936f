// The keeper's process. It closes its standard output once it listens, or has found that another keeper does, and says
// there why if it cannot. Its standard input stays open until the client that has started it is connected.
import { closeSync, openSync, writeSync } from 'node:fs';
import { attempt } from '../../../drivers/attempt.js';
import { messageOf } from '../../../drivers/errors.js';

try {
  const { claimSocket } = await import('./socket-claim.js');
  const path = process.argv[2];
  await claimSocket(path, async (claim) => (await import('./keeper.js')).serve(claim, process.stdin));
} catch (error) {
  attempt(() => writeSync(1, messageOf(error)));
  process.exit(1);
}
closeSync(1);
// Or the next descriptor that is opened would be taken for standard output.
openSync('/dev/null', 'w');
