import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { attempt } from '../../../drivers/attempt.js';
import { onFile } from '../../../drivers/errors.js';
import { glyphsOf } from './glyphs.js';

export const PACKAGED_FAMILY = 'DejaVu Sans Mono';
/** The last is not monospaced, but has braille, which spinners use, and more symbols. */
const FACES = ['SansMono', 'SansMono-Bold', 'SansMono-Oblique', 'SansMono-BoldOblique', 'Sans'];

/** The paths of the fonts in the optional package, if it is installed. */
export function packagedFonts(): string[] | undefined {
  const { resolve } = createRequire(import.meta.url);
  return attempt(() => FACES.map((face) => resolve(`dejavu-fonts-ttf/ttf/DejaVu${face}.ttf`)));
}

export function readGlyphs(path: string): (codePoint: number) => boolean {
  const what = `read the font ${JSON.stringify(path)}`;
  return onFile(what, 'Name a .ttf or .otf file.', () => glyphsOf(readFileSync(path)));
}
