import type * as Skia from '@napi-rs/canvas';
import { attempt } from '../../../drivers/attempt.js';
import { lazy, loadPackage, memoized } from '../../../drivers/lazy.js';
import { CELL_HEIGHT } from '../../../operators/model/cell-size.js';
import type { Label } from '../font.js';

export const FALLBACK_PACKAGE = '@napi-rs/canvas';
export const EMOJI = /\p{Emoji_Presentation}|\p{Emoji}\ufe0f/u;
const IN_NO_FONT = '\u{10fffd}';

/** The system's families are listed before any file joins them, so that one picture's fonts stay out of the next. */
const loadSkia = lazy(() => {
  const skia = loadPackage(FALLBACK_PACKAGE) as typeof Skia;
  const rank = (family: string): number => Number(!/mono/i.test(family)) + Number(!/sans/i.test(family));
  const system = skia.GlobalFonts.families.map(({ family }) => family).sort();
  let count = 0;
  const familyOf = memoized((path: string) => {
    const family = `ptyrx${count++}`;
    skia.GlobalFonts.registerFromPath(path, family);
    return family;
  });
  return { skia, familyOf, system: system.sort((one, other) => rank(one) - rank(other)) };
});

/** Draws what resvg cannot: colour emoji, and characters that only the system's fonts have. */
export class FallbackFonts {
  /** Undefined without the optional package. */
  static load(packaged: readonly string[], named: readonly string[], zoom: number): FallbackFonts | undefined {
    const loaded = attempt(loadSkia);
    if (!loaded) return undefined;
    const [own, given] = [packaged, named].map((paths) => paths.map(loaded.familyOf));
    const emoji = loaded.system.filter((family) => /emoji/i.test(family));
    const families = {
      text: [...own, ...given, ...loaded.system],
      emoji: [...given, ...emoji, ...own, ...loaded.system],
    };
    return new FallbackFonts(loaded.skia, families, zoom);
  }

  private constructor(
    private readonly skia: typeof Skia,
    private readonly families: Record<'text' | 'emoji', string[]>,
    private readonly zoom: number,
  ) {}

  /** Skia does not tell which glyph it chose, but one that is missing is blank or looks like any other such. */
  readonly has = memoized((character: string): boolean => {
    const [drawn, ...lacking] = [character, IN_NO_FONT, ' '].map((text) => this.sampleOf(text));
    return lacking.every((sample) => !sample.equals(drawn));
  });

  /** An SVG element with the label's pixels. */
  draw(label: Label): string {
    const { x, y, width } = label;
    const url = this.paint(label, EMOJI.test(label.text) && !label.isPhrase ? 'emoji' : 'text').toDataURL();
    return `<image x="${x}" y="${y}" width="${width}" height="${CELL_HEIGHT}" preserveAspectRatio="none" href="${url}"/>`;
  }

  private sampleOf(text: string): Buffer {
    return Buffer.from(this.paint({ text, x: 0, y: 0, width: 20, size: 16, color: '#000' }, 'text').data());
  }

  private paint({ text, width, size, color, bold, italic }: Label, kind: 'text' | 'emoji'): Skia.Canvas {
    const canvas = this.skia.createCanvas(Math.ceil(width * this.zoom), Math.ceil(CELL_HEIGHT * this.zoom));
    const context = canvas.getContext('2d');
    const families = this.families[kind].map((family) => JSON.stringify(family)).join();
    const style = kind === 'text' ? `${italic ? 'italic ' : ''}${bold ? 'bold ' : ''}` : '';
    context.scale(this.zoom, this.zoom);
    // An emoji is taller than its font's size.
    context.font = `${style}${kind === 'emoji' ? size * 0.9 : size}px ${families || 'monospace'}`;
    context.fillStyle = color;
    context.fillText(text, Math.max(0, (width - context.measureText(text).width) / 2), 14.5, width);
    return canvas;
  }
}
