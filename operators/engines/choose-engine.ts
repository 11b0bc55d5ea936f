import { findLibvterm, type LibvtermSearch } from '../../drivers/emulator/find-libvterm.js';
import { EngineError } from '../../drivers/errors.js';
import type { Size } from '../../drivers/size.js';
import type { Scrollback } from '../screen/scrollback.js';
import type { Engine, EngineName } from './engine.js';
import { LibvtermEngine } from './libvterm-engine.js';
import { XtermEngine } from './xterm-engine.js';

export interface EngineChoice {
  readonly name: EngineName;
  create(size: Size, scrollback: Scrollback): Engine;
}

const XTERM: EngineChoice = { name: 'xterm', create: (size, scrollback) => new XtermEngine(size, scrollback) };
const searches = new Map<string | undefined, LibvtermSearch>();

/** An engine that is asked for is used, or fails. Otherwise it is libvterm where that is found, and else xterm.js. */
export function chooseEngine(asked: EngineName | undefined): EngineChoice {
  if (asked === 'xterm') return XTERM;
  const file = process.env.PTYRX_LIBVTERM;
  const search = searches.get(file) ?? findLibvterm();
  searches.set(file, search);
  const { found, passedOver } = search;
  if (found)
    return { name: 'libvterm', create: (size, scrollback) => new LibvtermEngine(found.library, size, scrollback) };
  if (asked === undefined) return XTERM;
  const tried = passedOver.map(({ file, reason }) => `\n  ${file}: ${reason}`).join('');
  throw new EngineError(
    `libvterm 0.3 was asked for and not found.${tried}\nRun \`npx ptyrx setup\`, or name the file in PTYRX_LIBVTERM.`,
  );
}
