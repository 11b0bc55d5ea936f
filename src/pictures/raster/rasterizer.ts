import type * as Resvg from '@resvg/resvg-js';
import { PtyrxError } from '../../../drivers/errors.js';
import { loadPackage } from '../../../drivers/lazy.js';
import { checkedFont } from '../font.js';
import type { PictureOptions } from '../svg/svg.js';
import { missingFrom, PACKAGED_FAMILY, packagedFonts } from './png-fonts.js';

export interface PngOptions extends PictureOptions {
  readonly scale?: number;
  /** Paths of `.ttf` or `.otf` files, for `font` and for characters that DejaVu lacks. */
  readonly fontFiles?: readonly string[];
  /** Told of what cannot be drawn. By default that is a warning of the process. */
  readonly onWarning?: (message: string) => void;
}

const MAX_LISTED = 20;

/** Turns SVG into pixels with resvg. `kind` names the result in messages. */
export class Rasterizer {
  private readonly resvg: typeof Resvg;
  private readonly packaged = packagedFonts();
  private readonly files: string[];
  private readonly warn: (message: string) => void;

  constructor(
    private readonly kind: 'PNG' | 'GIF',
    { font, fontFiles = [], onWarning = (message) => process.emitWarning(message, 'PtyrxWarning') }: PngOptions,
  ) {
    if (!Array.isArray(fontFiles) || fontFiles.some((path) => typeof path !== 'string'))
      throw new RangeError('fontFiles must be a list of paths.');
    if (typeof onWarning !== 'function') throw new RangeError('onWarning must be a function.');
    const { family = PACKAGED_FAMILY } = checkedFont(font);
    this.resvg = loadOptional(kind, '@resvg/resvg-js') as typeof Resvg;
    this.files = [...(this.packaged ?? []), ...fontFiles];
    this.warn = onWarning;
    if (this.packaged && family !== PACKAGED_FAMILY && fontFiles.length === 0)
      onWarning(
        `The ${kind} uses no system fonts. To draw it in ${family}, name its file in fontFiles or --font-file.`,
      );
  }

  /** Warns of the characters that the fonts cannot draw. What the system's fonts have is not known. */
  check(text: string): void {
    const missing = missingFrom(this.files, text);
    if (this.packaged && missing.length > 0) this.warn(describeMissing(this.kind, missing));
  }

  render(svg: string, scale = 1): Promise<Resvg.RenderedImage> {
    const font = { fontFiles: this.files, loadSystemFonts: !this.packaged };
    return this.resvg.renderAsync(svg, { font, fitTo: { mode: 'zoom', value: scale }, logLevel: 'off' });
  }
}

export function loadOptional(kind: 'PNG' | 'GIF', name: string): unknown {
  try {
    return loadPackage(name);
  } catch (cause) {
    const packages = kind === 'GIF' ? '@resvg/resvg-js gifenc@1.0.3' : name;
    throw new PtyrxError(`${kind} pictures need an optional package. Run \`npm install ${packages}\`, or use SVG.`, {
      cause,
    });
  }
}

function describeMissing(kind: string, characters: readonly string[]): string {
  const listed = characters
    .slice(0, MAX_LISTED)
    .map((one) => `${one} (U+${one.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`);
  const more = characters.length > MAX_LISTED ? ` and ${characters.length - MAX_LISTED} more` : '';
  return `The ${kind}'s fonts have no glyph for ${listed.join(', ')}${more}. Add a font with fontFiles or --font-file, or use SVG.`;
}
