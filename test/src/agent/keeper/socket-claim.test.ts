import '../../../helpers/like-macos.js';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { claimSocket } from '../../../../src/agent/keeper/socket-claim.js';
import { scratchFolder } from '../../../helpers/system.js';

test("a live keeper's socket stays though it refuses, as on macOS with a full queue", async (t) => {
  const path = join(scratchFolder(t), 'keepers/socket');
  await claimSocket(path, async () => writeFileSync(path, ''));
  await claimSocket(path, async () => t.fail('a second keeper has started'));
  t.true(existsSync(path));
});
