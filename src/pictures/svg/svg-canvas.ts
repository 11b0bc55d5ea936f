import type { Palette } from '../../../operators/escapes/palette.js';
import { CELL_HEIGHT as HEIGHT, CELL_WIDTH as WIDTH } from '../../../operators/model/cell-size.js';
import type { Size } from '../../../operators/screen/geometry.js';
import { escapeXml } from '../escape-xml.js';
import { checkedFont, FONT_SIZE, type Font, type Lettering } from '../font.js';
import { rectangle } from './svg-cells.js';
import { BAR_HEIGHT, drawTitleBar } from './title-bar.js';

export const PADDING = 10;
const FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";
/** Chromium does not pass `xml:space` down from the root, and each space that it drops would shift the text after it. */
const KEEP_SPACES = '<style>text{white-space:pre}</style>';

/** The measures of a picture. The first cell's corner is at 0, 0. */
export class SvgCanvas {
  readonly left: number = -PADDING;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** How many pixels a unit takes. */
  readonly zoom: number;
  /** The attributes that set the font. */
  readonly font: string;

  constructor({ cols, rows }: Size, font: string | Font | undefined, hasTitleBar: boolean) {
    const { family, size = FONT_SIZE } = checkedFont(font);
    this.top = -PADDING - (hasTitleBar ? BAR_HEIGHT : 0);
    this.width = cols * WIDTH + 2 * PADDING;
    this.height = rows * HEIGHT + PADDING - this.top;
    this.zoom = size / FONT_SIZE;
    this.font = fontAttributes(family ? [family] : []);
  }

  /** What is around and behind the cells. */
  surroundings(backdrop: string, title: string | undefined, palette: Palette, lettering?: Lettering): string[] {
    const { top, width, height } = this;
    const bar = title === undefined ? [] : drawTitleBar(title, -PADDING, top, width, palette, lettering);
    return [rectangle(-PADDING, top, width, height, backdrop), ...bar];
  }

  document(elements: readonly string[]): string {
    const { width, height, zoom } = this;
    return svgDocument(this, `width="${Math.round(width * zoom)}" height="${Math.round(height * zoom)}"`, elements);
  }
}

export function fontAttributes(families: readonly string[]): string {
  const own = families.map((family) => `'${escapeXml(family)}', `).join('');
  return `font-family="${own}${FONTS}" font-size="${FONT_SIZE}" xml:space="preserve"`;
}

export function svgDocument(
  { left, top, width, height, font }: Pick<SvgCanvas, 'left' | 'top' | 'width' | 'height' | 'font'>,
  size: string,
  elements: readonly string[],
): string {
  const start = `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${left} ${top} ${width} ${height}" ${font}>`;
  return [start, KEEP_SPACES, ...elements, '</svg>\n'].join('\n');
}
