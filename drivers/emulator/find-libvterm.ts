import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { attempt } from '../attempt.js';
import { messageOf } from '../errors.js';
import { Libvterm } from './libvterm.js';
import { systemLibraries } from './system-libraries.js';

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
  const { XDG_CACHE_HOME = '' } = process.env;
  // The XDG specification calls a relative path invalid.
  return join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : fallback, 'ptyrx');
}

export function findLibvterm(): LibvtermSearch {
  const passedOver: { file: string; reason: string }[] = [];
  for (const file of candidates()) {
    try {
      // macOS keeps its own libraries in a cache, and not in the files that they are named by.
      const mayBeCached = process.platform === 'darwin' && file.startsWith('/usr/lib/');
      if (!mayBeCached && !existsSync(file)) throw new Error('No such file');
      const library = loaded.get(file) ?? new Libvterm(file);
      loaded.set(file, library);
      return { found: { file, library }, passedOver };
    } catch (error) {
      passedOver.push({ file, reason: explain(messageOf(error)) });
    }
  }
  return { found: undefined, passedOver };
}

/** Only absolute paths. */
function candidates(): string[] {
  const { PTYRX_LIBVTERM, CONDA_PREFIX } = process.env;
  if (PTYRX_LIBVTERM) return PTYRX_LIBVTERM.includes('/') ? [resolve(PTYRX_LIBVTERM)] : ofSystem(PTYRX_LIBVTERM);
  const prefixes = [join(cacheFolder(), 'libvterm'), CONDA_PREFIX ?? '', '/opt/homebrew', '/usr/local'];
  return [...ofSystem(FILE_NAME), ...prefixes.filter(isAbsolute).map((prefix) => join(prefix, 'lib', FILE_NAME))];
}

/** Never empty, so that there is a place to report. */
function ofSystem(name: string): string[] {
  const files = systemLibraries(name);
  return files.length > 0 ? files : [join('/usr/lib', name)];
}

function explain(failure: string): string {
  if (failure.includes('vterm_screen_enable_reflow')) return 'older than libvterm 0.3, or another library';
  return /no such file/i.test(failure) ? 'not there' : failure;
}
