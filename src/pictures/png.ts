import type * as Resvg from '@resvg/resvg-js';
import { PtyrxError } from '../../drivers/errors.js';
import { loadPackage } from '../../drivers/lazy.js';
import type { Screen } from '../../operators/screen/screen.js';
import { checkedFont } from './font.js';
import { missingFrom, PACKAGED_FAMILY, packagedFonts } from './png-fonts.js';
import { runsOf } from './runs.js';
import { type PictureOptions, toSvg } from './svg.js';
import { titleOf } from './title-bar.js';

export interface PngOptions extends PictureOptions {
  readonly scale?: number;
  /** Paths of `.ttf` or `.otf` files, for `font` and for characters that DejaVu lacks. */
  readonly fontFiles?: readonly string[];
  /** Told of what cannot be drawn. By default that is a warning of the process. */
  readonly onWarning?: (message: string) => void;
}

const MAX_LISTED = 20;

/**
 * Draws `toSvg(screen, options)`, and needs the optional package `@resvg/resvg-js`. With `dejavu-fonts-ttf` installed it
 * uses none of the system's fonts, so the picture is the same on any machine.
 */
export async function toPng(screen: Screen, options: PngOptions = {}): Promise<Uint8Array> {
  const { scale = 1, fontFiles = [], onWarning = warn } = options;
  if (!(scale > 0 && scale <= 8)) throw new RangeError(`scale must be more than 0 and at most 8, but got ${scale}.`);
  if (!Array.isArray(fontFiles) || fontFiles.some((path) => typeof path !== 'string'))
    throw new RangeError('fontFiles must be a list of paths.');
  if (typeof onWarning !== 'function') throw new RangeError('onWarning must be a function.');
  const svg = toSvg(screen, options);
  const { renderAsync } = loadResvg();
  const packaged = packagedFonts();
  const files = [...(packaged ?? []), ...fontFiles];
  const missing = missingFrom(files, drawnText(screen) + (titleOf(screen, options.titleBar) ?? ''));
  const { family = PACKAGED_FAMILY } = checkedFont(options.font);
  // What the system's fonts have is not known.
  if (packaged && missing.length > 0) onWarning(describeMissing(missing));
  if (packaged && family !== PACKAGED_FAMILY && fontFiles.length === 0)
    onWarning(`The PNG uses no system fonts. To draw it in ${family}, name its file in fontFiles or --font-file.`);
  const font = { fontFiles: files, loadSystemFonts: !packaged };
  const image = await renderAsync(svg, { font, fitTo: { mode: 'zoom', value: scale }, logLevel: 'off' });
  return image.asPng();
}

function drawnText(screen: Screen): string {
  const rows = Array.from({ length: screen.rows }, (_, y) => runsOf(screen, y, (cell) => (cell.hidden ? '' : 'shown')));
  return rows.flatMap((runs) => runs.flatMap(({ cells }) => cells.map(({ text }) => text))).join('');
}

function describeMissing(characters: readonly string[]): string {
  const listed = characters
    .slice(0, MAX_LISTED)
    .map((one) => `${one} (U+${one.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`);
  const more = characters.length > MAX_LISTED ? ` and ${characters.length - MAX_LISTED} more` : '';
  return `The PNG's fonts have no glyph for ${listed.join(', ')}${more}. Add a font with fontFiles or --font-file, or use SVG.`;
}

function warn(message: string): void {
  process.emitWarning(message, 'PtyrxWarning');
}

function loadResvg(): typeof Resvg {
  try {
    return loadPackage('@resvg/resvg-js') as typeof Resvg;
  } catch (cause) {
    throw new PtyrxError('PNG pictures need an optional package. Run `npm install @resvg/resvg-js`, or use SVG.', {
      cause,
    });
  }
}
