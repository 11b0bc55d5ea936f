import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../attempt.js';
import { messageOf } from '../errors.js';
import { Libvterm } from '../ffi/libvterm.js';

const FILE_NAME = process.platform === 'darwin' ? 'libvterm.0.dylib' : 'libvterm.so.0';

export interface LibvtermSearch {
  readonly found: { readonly file: string; readonly library: Libvterm } | undefined;
  readonly passedOver: readonly { readonly file: string; readonly reason: string }[];
}

/** A library is loaded once, since it is never unloaded and holds two callback slots. */
const loaded = new Map<string, Libvterm>();

/** Where `ptyrx setup` installs. */
export function cacheFolder(): string {
  const home = attempt(homedir) ?? '/';
  const fallback = process.platform === 'darwin' ? join(home, 'Library', 'Caches') : join(home, '.cache');
  return join(process.env.XDG_CACHE_HOME || fallback, 'ptyrx');
}

export function findLibvterm(): LibvtermSearch {
  const passedOver: { file: string; reason: string }[] = [];
  for (const file of candidates()) {
    try {
      if (file.includes('/') && !existsSync(file)) throw new Error('No such file');
      const library = loaded.get(file) ?? new Libvterm(file);
      loaded.set(file, library);
      return { found: { file, library }, passedOver };
    } catch (error) {
      passedOver.push({ file, reason: explain(messageOf(error)) });
    }
  }
  return { found: undefined, passedOver };
}

function candidates(): string[] {
  const { PTYRX_LIBVTERM, CONDA_PREFIX } = process.env;
  if (PTYRX_LIBVTERM) return [PTYRX_LIBVTERM];
  const prefixes = [join(cacheFolder(), 'libvterm'), CONDA_PREFIX, '/opt/homebrew', '/usr/local'];
  // The bare name is left to the system's loader.
  return [FILE_NAME, ...prefixes.flatMap((prefix) => (prefix ? [join(prefix, 'lib', FILE_NAME)] : []))];
}

function explain(failure: string): string {
  if (failure.includes('vterm_screen_enable_reflow')) return 'older than libvterm 0.3, or another library';
  return /no such file/i.test(failure) ? 'not there' : failure;
}
