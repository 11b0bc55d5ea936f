import type { Palette } from '../../../operators/escapes/palette.js';
import { CELL_HEIGHT, CELL_WIDTH } from '../../../operators/model/cell-size.js';
import type { Cell } from '../../../operators/screen/row.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { paintedRow, toHex } from '../cell-colors.js';
import type { Lettering } from '../font.js';
import type { Rasterizer } from '../raster/rasterizer.js';
import type { Stage } from '../svg/stage.js';
import { backgrounds, drawCursor, marks, thinCursorOf } from '../svg/svg-cells.js';

/** They bound the time and the memory that tiles take. */
const MAX_TILES = 30_000;
const MAX_PIXELS = 20_000_000;
/** resvg reads its fonts for each picture, so one picture has many tiles. */
const SHEET_TILES = 256;

/** The distinct cells of a film. Drawing text is slow, so each is drawn once, and frames are put together from these. */
export class Tiles {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** How many cells have each plain colour. */
  readonly colors = new Map<string, number>();
  private readonly ids = new Map<string, number>();
  private readonly drawings: string[] = [];

  constructor(
    zoom: number,
    private readonly lettering: Lettering,
    private readonly stage?: Stage,
  ) {
    this.width = stage?.cell.width ?? Math.max(1, Math.round(CELL_WIDTH * zoom));
    this.height = stage?.cell.height ?? Math.max(1, Math.round(CELL_HEIGHT * zoom));
  }

  /** The number of each column's tile. A wide character is two tiles. */
  ofRow(screen: Screen, y: number, palette: Palette): Uint16Array {
    const { cells, colors } = paintedRow(screen, y, palette);
    const cursor = thinCursorOf(screen, y, palette);
    return Uint16Array.from(cells, (own, column) => {
      const x = own.width === 0 ? column - 1 : column;
      const [cell, paint] = [cells[x], colors(cells[x], x)];
      const ownCursor = cursor?.x === x ? { ...cursor, x: 0 } : undefined;
      const key = `${column - x}${keyOf(cell, paint, palette)}${ownCursor ? ownCursor.shape + ownCursor.color : ''}`;
      const known = this.ids.get(key);
      if (known !== undefined) return known;

      const row = { cells: cells.slice(x, x + cell.width), colors: () => paint, palette };
      const text = marks(row, 0, this.lettering, this.stage?.glyph);
      const elements = [...backgrounds(row, 0, ''), ...text, ...drawCursor(ownCursor, row, 0)];
      for (const color of [paint.fg, paint.bg]) this.colors.set(color, (this.colors.get(color) ?? 0) + 1);
      return this.add(
        key,
        `viewBox="${(column - x) * CELL_WIDTH} 0 ${CELL_WIDTH} ${CELL_HEIGHT}">${elements.join('')}`,
      );
    });
  }

  /** The RGBA pixels of all tiles, one after another. */
  async render(rasterizer: Rasterizer, font: string, onProgress: (done: number) => void): Promise<Uint8Array> {
    const { width, height } = this;
    const pixels = new Uint8Array(this.drawings.length * width * height * 4);
    for (let first = 0; first < this.drawings.length; first += SHEET_TILES) {
      const tiles = this.drawings
        .slice(first, first + SHEET_TILES)
        .map(
          (drawing, at) =>
            `<svg y="${at * height}" width="${width}" height="${height}" preserveAspectRatio="none" ${drawing}</svg>`,
        );
      const sheet = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${tiles.length * height}" ${font}>${tiles.join('')}</svg>`;
      pixels.set((await rasterizer.render(sheet)).pixels, first * width * height * 4);
      onProgress((first + tiles.length) / this.drawings.length);
    }
    return pixels;
  }

  private add(key: string, drawing: string): number {
    const most = Math.min(MAX_TILES, Math.floor(MAX_PIXELS / (this.width * this.height)));
    if (this.ids.size >= most)
      throw new RangeError(
        `A GIF of this font size can have ${most} different cells, counting each colour, and this one has more. Use SVG.`,
      );
    this.ids.set(key, this.drawings.length);
    return this.drawings.push(drawing) - 1;
  }
}

function keyOf(cell: Cell, { fg, bg }: { fg: string; bg: string }, palette: Palette): string {
  const { text, bold, italic, underline, underlineColor, strike, hidden } = cell;
  if (text === ' ' && !underline && !strike) return bg;
  const line = underline && underline + (underlineColor ? toHex(underlineColor, palette) : '');
  return `${bg}${fg}${+bold}${+italic}${+strike}${+hidden}${line}${text}`;
}
