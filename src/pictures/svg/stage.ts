import { CELL_HEIGHT, CELL_WIDTH } from '../../../operators/model/cell-size.js';
import type { Size } from '../../../operators/screen/geometry.js';
import { FONT_SIZE } from '../font.js';
import { fontAttributes, svgDocument } from './svg-canvas.js';
import { type GlyphScale, rectangle } from './svg-cells.js';
import { BUTTONS } from './title-bar.js';

export interface Extent {
  readonly width: number;
  readonly height: number;
}

/** A picture of a fixed size, with a window in it. Lengths are in pixels. */
export interface Look extends Extent {
  readonly margin: number;
  /** What is behind the window: `#rrggbb`, or an image as a `data:` URL. */
  readonly fill: string;
  readonly radius: number;
  readonly bar: { readonly height: number; readonly hasRings: boolean; readonly isRight: boolean };
  /** What is inside the padding. The cells shrink if they need more. */
  readonly room: Extent;
  readonly cell: Extent;
  readonly fontSize: number;
  readonly fontFamilies: readonly string[];
}

/** Stands in for an `SvgCanvas`, and has its units. Cells are stretched to the look's size, but their letters are not. */
export class Stage {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly font: string;
  readonly glyph: GlyphScale;
  /** In pixels: a cell's size, and the first cell's corner. */
  readonly cell: Extent;
  readonly corner: { readonly x: number; readonly y: number };

  constructor(
    { cols, rows }: Size,
    readonly look: Look,
  ) {
    const { width, height, room, cell, bar } = look;
    const fit = Math.min(1, room.width / (cols * cell.width), room.height / (rows * cell.height));
    const fitted = (length: number): number => Math.max(1, Math.floor(length * fit));
    this.cell = { width: fitted(cell.width), height: fitted(cell.height) };
    // The first cell must not cover the window's round corner.
    const edge = Math.max((width - room.width) / 2, look.margin + Math.ceil(0.3 * look.radius));
    const inset = (slack: number): number => Math.max(0, Math.min(edge, Math.floor(slack / 2)));
    this.corner = {
      x: inset(width - cols * this.cell.width),
      y: bar.height + inset(height - bar.height - rows * this.cell.height),
    };
    const [x, y] = [CELL_WIDTH / this.cell.width, CELL_HEIGHT / this.cell.height];
    [this.left, this.top, this.width, this.height] = [-this.corner.x * x, -this.corner.y * y, width * x, height * y];
    // A letter that is larger than its cell would be cut off.
    const zoom = Math.min((look.fontSize * fit) / FONT_SIZE, 1.05 / x, 1.05 / y);
    this.glyph = { x: zoom * x, y: zoom * y };
    this.font = fontAttributes(look.fontFamilies);
  }

  surroundings(backdrop: string): string[] {
    const { width, height, margin, fill, radius } = this.look;
    const inside = { width: width - 2 * margin, height: height - 2 * margin };
    const corners = Math.min(radius, inside.width / 2, inside.height / 2);
    return [
      `<g transform="translate(${this.left} ${this.top}) scale(${this.width / width} ${this.height / height})">`,
      rectangle(0, 0, width, height, fill.startsWith('#') ? fill : backdrop),
      fill.startsWith('#')
        ? ''
        : `<image width="${width}" height="${height}" preserveAspectRatio="none" href="${fill}"/>`,
      `<rect x="${margin}" y="${margin}" width="${inside.width}" height="${inside.height}" rx="${corners}" fill="${backdrop}"/>`,
      ...this.buttons(),
      '</g>',
    ];
  }

  document(elements: readonly string[]): string {
    const { width, height } = this.look;
    return svgDocument(this, `width="${width}" height="${height}" preserveAspectRatio="none"`, elements);
  }

  private buttons(): string[] {
    const { width, margin, bar } = this.look;
    if (bar.height === 0) return [];
    return BUTTONS.map((color, at) => {
      const fromEdge = margin + bar.height * (0.5 + at * (bar.hasRings ? 0.57 : 0.5));
      const paint = bar.hasRings ? `fill="none" stroke="#333333" stroke-width="${bar.height / 15}"` : `fill="${color}"`;
      return `<circle cx="${bar.isRight ? width - fromEdge : fromEdge}" cy="${margin + bar.height / 2}" r="${bar.height / 6}" ${paint}/>`;
    });
  }
}
