import { readFileSync } from 'node:fs';
import { onFile } from '../../drivers/errors.js';
import { paletteOf, type Theme } from '../../operators/model/theme.js';
import { checkedFont } from '../pictures/font.js';
import type { PngOptions } from '../pictures/raster/rasterizer.js';

export interface PictureFlags {
  readonly theme?: string;
  readonly font?: string;
  readonly fontSize?: number;
  readonly fontFile?: readonly string[];
  readonly titleBar?: boolean;
  readonly title?: string;
}

/** Refuses a bad theme or font now, rather than after the program has run. */
export function toPictureOptions(flags: PictureFlags): PngOptions {
  const { theme, font, fontSize, fontFile, titleBar, title } = flags;
  const colors = theme === undefined || theme === 'dark' || theme === 'light' ? theme : readTheme(theme);
  paletteOf(colors);
  return {
    theme: colors,
    font: checkedFont({ family: font, size: fontSize }),
    fontFiles: fontFile,
    titleBar: title ?? titleBar,
    onWarning: (message) => console.error(`ptyrx: ${message}`),
  };
}

function readTheme(path: string): Theme {
  return onFile('read the theme', '--theme takes dark, light or a JSON file.', () =>
    JSON.parse(readFileSync(path, 'utf8')),
  );
}
