import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tsImport } from 'tsx/esm/api';
import { installPackages } from './calls/work.js';

/** A shell in a Docker container, beside a local one. Needs root and dockerd, which gets namespaces of its own. */
export async function container() {
  const { isolated } = await tsImport('../test/carriers/isolation.ts', import.meta.url);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ptyrx-container-')));
  try {
    installPackages(scratch);
    const [file, ...args] = isolated(
      process.execPath,
      fileURLToPath(new URL('container/measure.js', import.meta.url)),
      scratch,
    );
    process.exitCode = spawnSync(file, args, { stdio: 'inherit' }).status;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
