import { measureOf, type Widths } from '../model/widths.js';
import type { ModelOptions } from '../screen/model-options.js';
import type { EngineName } from '../screen/screen.js';
import { Scrollback } from '../screen/scrollback.js';
import { askedEngine, chooseEngine, type EngineChoice } from './choose-engine.js';

/** One for each engine, and never freed: a scrollback may be laid out long after its terminal has closed. */
const tables = new Map<EngineName, (codePoint: number) => number>();

/** What `engine` and PTYRX_ENGINE decide in the model: a name, the colour of an erased cell, and a table of widths. */
export function traitsOf(
  option: EngineName | undefined,
  widths: Widths | undefined,
): Pick<ModelOptions, 'engine' | 'measure' | 'erasesWithForeground'> {
  const asked = askedEngine(option);
  return {
    engine: asked === undefined ? 'builtin' : chooseEngine(asked).name,
    measure: widths === 'codepoint' ? measureOf(widths, tableOf(chooseEngine(asked))) : measureOf(widths),
    erasesWithForeground: asked !== 'xterm',
  };
}

function tableOf({ name, create }: EngineChoice): (codePoint: number) => number {
  const known = tables.get(name);
  if (known) return known;
  const engine = create({ cols: 4, rows: 1 }, new Scrollback(0));
  const widths = new Uint8Array(0x11_0000);
  const widthOf = (codePoint: number): number => {
    if (widths[codePoint] === 0) {
      engine.write(Buffer.from(`\r\x1b[K${String.fromCodePoint(codePoint)}`));
      widths[codePoint] = engine.row(0).widthAt(0);
    }
    return widths[codePoint];
  };
  tables.set(name, widthOf);
  return widthOf;
}
