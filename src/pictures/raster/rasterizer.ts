import type * as Resvg from '@resvg/resvg-js';
import { PtyrxError } from '../../../drivers/errors.js';
import { lazy, loadPackage } from '../../../drivers/lazy.js';
import { checkedFont, type Lettering } from '../font.js';
import type { PictureOptions } from '../svg/svg.js';
import { fontAttributes } from '../svg/svg-canvas.js';
import { EMOJI, FALLBACK_PACKAGE, FallbackFonts } from './fallback-fonts.js';
import { PACKAGED_FAMILY, packagedFonts, readGlyphs } from './png-fonts.js';

export interface PngOptions extends PictureOptions {
  readonly scale?: number;
  /** Paths of `.ttf` or `.otf` files, for `font` and for characters that DejaVu lacks. They come before the system's. */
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
  private readonly outlines: ((codePoint: number) => boolean)[];
  private readonly fallback: () => FallbackFonts | undefined;
  private readonly missing = new Set<string>();
  private readonly warn: (message: string) => void;

  constructor(
    private readonly kind: 'PNG' | 'GIF',
    { font, fontFiles = [], onWarning = (message) => process.emitWarning(message, 'PtyrxWarning') }: PngOptions,
    zoom: number,
    /** It takes time, and makes the picture depend on the machine. */
    private readonly usesSystemFonts = false,
  ) {
    if (!Array.isArray(fontFiles) || fontFiles.some((path) => typeof path !== 'string'))
      throw new RangeError('fontFiles must be a list of paths.');
    if (typeof onWarning !== 'function') throw new RangeError('onWarning must be a function.');
    const { family = PACKAGED_FAMILY } = checkedFont(font);
    this.resvg = loadOptional(kind, '@resvg/resvg-js') as typeof Resvg;
    if (kind === 'GIF') loadOptional(kind, 'gifenc');
    this.files = [...(this.packaged ?? []), ...fontFiles];
    this.outlines = this.files.map(readGlyphs);
    this.fallback = lazy(() => FallbackFonts.load(this.packaged ?? [], fontFiles, zoom));
    this.warn = onWarning;
    if (this.packaged && family !== PACKAGED_FAMILY && fontFiles.length === 0)
      onWarning(
        `The ${kind} uses the system's fonts only for what DejaVu lacks. To draw it in ${family}, name its file in fontFiles or --font-file.`,
      );
  }

  /** Draws the labels that resvg cannot, and notes the characters that no font has. */
  readonly lettering: Lettering = (label) => {
    const characters = [...label.text.replace(/[\s\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, '')];
    const lacking = characters.filter((one) => !this.outlines.some((has) => has(one.codePointAt(0) as number)));
    // Without the packaged fonts, resvg has the system's, and it is not known what those lack.
    const isPlain = lacking.length === 0 || (!this.packaged && /^[ -~]*$/.test(label.text));
    if (isPlain && !EMOJI.test(label.text)) return undefined;
    const fallback = this.fallback();
    const missing = lacking.filter((one) => (fallback ? !fallback.has(one) : this.packaged || EMOJI.test(one)));
    for (const character of missing) this.missing.add(character);
    return fallback?.draw(label);
  };

  /** To be called once all is drawn. */
  warnOfMissing(): void {
    if (this.missing.size === 0) return;
    const remedy = this.fallback()
      ? 'Install a font that has them, or add one with fontFiles or --font-file.'
      : `For emoji and the system's fonts, run \`npm install ${FALLBACK_PACKAGE}\`. Or add a font with fontFiles or --font-file.`;
    this.warn(`${describeMissing(this.kind, [...this.missing])} ${remedy}`);
  }

  /** @internal Its type is that of an optional package, which the declarations must not need. */
  render(svg: string, scale = 1): Promise<Resvg.RenderedImage> {
    return this.resvg.renderAsync(svg, { ...this.settings(), fitTo: { mode: 'zoom', value: scale } });
  }

  /** resvg does not tell which font it chose, so this compares the letters with those of the default one. */
  findsAny(families: readonly string[]): boolean {
    const outlinesIn = (own: readonly string[]): string => {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg"><text ${fontAttributes(own)}>ag</text></svg>`;
      return new this.resvg.Resvg(svg, this.settings()).toString();
    };
    return (
      families.includes(PACKAGED_FAMILY) || families.includes('monospace') || outlinesIn(families) !== outlinesIn([])
    );
  }

  private settings(): Resvg.ResvgRenderOptions {
    return {
      font: { fontFiles: this.files, loadSystemFonts: this.usesSystemFonts || !this.packaged },
      logLevel: 'off',
    };
  }
}

export function loadOptional(kind: 'PNG' | 'GIF', name: string): unknown {
  try {
    return loadPackage(name);
  } catch (cause) {
    const packages = kind === 'GIF' ? '@resvg/resvg-js gifenc@1.0.3' : name;
    throw new PtyrxError(
      `${kind} pictures need an optional package. Run \`npm install ${packages}\`, or use SVG. Add -g if ptyrx is installed globally.`,
      {
        cause,
      },
    );
  }
}

function describeMissing(kind: string, characters: readonly string[]): string {
  const listed = characters
    .slice(0, MAX_LISTED)
    .map((one) => `${one} (U+${one.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`);
  const more = characters.length > MAX_LISTED ? ` and ${characters.length - MAX_LISTED} more` : '';
  return `The ${kind}'s fonts have no glyph for ${listed.join(', ')}${more}.`;
}
