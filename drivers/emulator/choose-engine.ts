import type { Engine, EngineName } from '../../operators/engines/engine.js';
import { LibvtermEngine } from '../../operators/engines/libvterm-engine.js';
import { XtermEngine } from '../../operators/engines/xterm-engine.js';
import { EngineError } from '../errors.js';
import type { Size } from '../size.js';
import { findLibvterm, type LibvtermSearch } from './find-libvterm.js';

export interface EngineChoice {
  readonly name: EngineName;
  create(size: Size): Engine;
}

const EMBEDDED: EngineChoice = { name: 'xterm', create: (size) => new XtermEngine(size) };
const searches = new Map<string | undefined, LibvtermSearch>();

/** An engine that is asked for, here or in PTYRX_ENGINE, is used or fails. Only the default falls back. */
export function chooseEngine(asked: string | undefined = process.env.PTYRX_ENGINE || undefined): EngineChoice {
  if (asked === 'xterm') return EMBEDDED;
  if (asked !== undefined && asked !== 'libvterm') {
    throw new EngineError(
      `The engine (or PTYRX_ENGINE) must be "libvterm" or "xterm", but got ${JSON.stringify(asked)}.`,
    );
  }
  const file = process.env.PTYRX_LIBVTERM;
  const search = searches.get(file) ?? findLibvterm();
  searches.set(file, search);
  const { found, passedOver } = search;
  if (found) return { name: 'libvterm', create: (size) => new LibvtermEngine(found.library, size) };
  if (asked === undefined) return EMBEDDED;
  const tried = passedOver.map(({ file, reason }) => `\n  ${file}: ${reason}`).join('');
  throw new EngineError(
    `libvterm 0.3 was asked for and not found.${tried}\nRun \`npx ptyrx setup\`, name the file in PTYRX_LIBVTERM, or use the "xterm" engine.`,
  );
}
