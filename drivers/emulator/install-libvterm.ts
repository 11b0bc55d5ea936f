import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { EngineError } from '../errors.js';
import { findProgram } from '../process/find-program.js';
import { cacheFolder, findLibvterm } from './find-libvterm.js';

/** Finds libvterm 0.3, or else installs conda-forge's into the user's cache folder. Returns the library file. */
export function ensureLibvterm(report: (message: string) => void): string {
  const { found, passedOver } = findLibvterm();
  if (found) return found.file;
  if (process.env.PTYRX_LIBVTERM) {
    throw new EngineError(
      `PTYRX_LIBVTERM names ${passedOver[0].file}: ${passedOver[0].reason}. Correct it, or unset it.`,
    );
  }

  const prefix = join(cacheFolder(), 'libvterm');
  const args = condaArguments(prefix, 'libvterm=0.3.3');
  const installer = findInstaller();
  if (!installer) {
    const quoted = args.map((arg) => (arg === prefix ? `'${arg.replaceAll("'", "'\\''")}'` : arg));
    const command = process.platform === 'darwin' ? 'brew install libvterm' : `micromamba ${quoted.join(' ')}`;
    throw new EngineError(
      `libvterm 0.3 was not found, nor micromamba, mamba or conda to fetch it. Run:\n\n  ${command}\n`,
    );
  }

  report(`Installing libvterm 0.3.3 into ${prefix} with ${installer}`);
  // What an interrupted install has left would make the installer refuse the folder.
  rmSync(prefix, { recursive: true, force: true });
  const { status } = spawnSync(installer, args, { stdio: ['ignore', 2, 2] });
  const installed = findLibvterm().found;
  if (installed) return installed.file;
  throw new EngineError(
    `${installer} ended with status ${status} and left no usable libvterm. Its messages are above.`,
  );
}

export function findInstaller(): string | undefined {
  return ['micromamba', 'mamba', 'conda'].find((name) => findProgram(name));
}

export function condaArguments(prefix: string, specification: string): string[] {
  return ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', specification];
}
