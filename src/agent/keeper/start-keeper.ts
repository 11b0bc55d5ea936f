import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { PtyrxError } from '../../../drivers/errors.js';

/** What the keeper itself needs. The secrets of its first client should not outlive that client's shell. */
const KEEPER_VARIABLES = /^(PATH|HOME|XDG_CACHE_HOME|CONDA_PREFIX|(DY)?LD_LIBRARY_PATH|PTYRX_.*|NODE_V8_COVERAGE)$/;

/** Starts a keeper, unless one is there by then. It does not end for want of a shell until `work` is done. */
export async function withKeeper<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => KEEPER_VARIABLES.test(name)));
  const keeper = spawn(process.execPath, [realpathSync(process.argv[1]), 'keeper', path], {
    cwd: '/',
    // Its shells' folders then last as long as its socket does, whatever becomes of the first client's TMPDIR.
    // Left to adapt its threshold, glibc would keep the memory of large outputs that have been dropped.
    env: { ...env, TMPDIR: dirname(dirname(path)), MALLOC_MMAP_THRESHOLD_: '262144' },
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  keeper.unref();
  await once(keeper, 'spawn');
  try {
    const failure = await text(keeper.stdout);
    if (failure !== '') throw new PtyrxError(`The keeper could not start. ${failure}`);
    return await work();
  } finally {
    keeper.stdin.destroy();
  }
}
