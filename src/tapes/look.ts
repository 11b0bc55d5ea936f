import { readFileSync } from 'node:fs';
import { messageOf, onFile } from '../../drivers/errors.js';
import type { Size } from '../../operators/screen/geometry.js';
import type { Extent, Look } from '../pictures/svg/stage.js';
import { type Place, type Settings, type Tape, TapeError } from './tape.js';
import { themeOf } from './themes.js';

/** VHS's browser keeps this many pixels of the room for its scroll bar and its own padding. */
const UNUSED = { width: 25, height: 10 };

const IMAGE_STARTS = { png: '\x89PNG', jpeg: '\xff\xd8\xff', gif: 'GIF8' };

/** The columns and rows that VHS gives with its default font, unless the tape sets its own. */
export function gridOf(settings: Settings): Size {
  const [room, cell] = [roomOf(settings), cellOf(settings)];
  return {
    cols: settings.columns ?? Math.max(2, Math.floor((room.width - UNUSED.width) / cell.width)),
    rows: settings.rows ?? Math.max(1, Math.floor((room.height - UNUSED.height) / cell.height)),
  };
}

/** Refuses a theme that cannot be had, and a picture with no room for text. */
export function checkLook({ file, settings, settingsAt }: Tape): void {
  const start = { file, line: 1, column: 1 };
  checkAt(settingsAt.theme ?? start, () => themeOf(settings));
  const [room, cell] = [roomOf(settings), cellOf(settings)];
  for (const side of ['width', 'height'] as const) {
    if (room[side] >= cell[side]) continue;
    const least = settings[side] - room[side] + cell[side];
    throw new TapeError(
      settingsAt[side] ?? settingsAt.padding ?? settingsAt.margin ?? start,
      `A ${side} of ${settings[side]} leaves no room for text. Make it at least ${least}, or lower Padding, Margin or FontSize.`,
    );
  }
}

export function checkAt<Result>(at: Place, check: () => Result): Result {
  try {
    return check();
  } catch (cause) {
    throw new TapeError(at, messageOf(cause), { cause });
  }
}

export function lookOf(settings: Settings): Look {
  const { width, height, margin, marginFill, windowBar, windowBarSize, fontSize, fontFamily = '' } = settings;
  return {
    width,
    height,
    margin,
    fill: marginFill.startsWith('#') ? marginFill : imageUrlOf(marginFill),
    radius: settings.borderRadius,
    bar: {
      height: windowBar ? windowBarSize : 0,
      hasRings: windowBar.startsWith('Rings'),
      isRight: windowBar.endsWith('Right'),
    },
    room: roomOf(settings),
    cell: cellOf(settings),
    fontSize,
    // Without quotes and backslashes, a name cannot end the CSS string that it is put in.
    fontFamilies: fontFamily.split(',').flatMap((name) => name.replace(/['"\\]/g, '').trim() || []),
  };
}

function imageUrlOf(path: string): string {
  const remedy = 'MarginFill takes a colour such as "#1a2b3c", or a PNG, JPEG or GIF file.';
  return onFile(`read the image ${JSON.stringify(path)}`, remedy, () => {
    const bytes = readFileSync(path);
    const type = Object.entries(IMAGE_STARTS).find(([, start]) => bytes.toString('latin1', 0, start.length) === start);
    if (!type) throw new Error('it is in another format');
    return `data:image/${type[0]};base64,${bytes.toString('base64')}`;
  });
}

/** What the margin, the padding and the window bar leave for the cells. */
function roomOf({ width, height, padding, margin, windowBar, windowBarSize }: Settings): Extent {
  const edges = 2 * (padding + margin);
  return { width: width - edges, height: height - edges - (windowBar ? windowBarSize : 0) };
}

function cellOf({ fontSize, letterSpacing, lineHeight }: Settings): Extent {
  return {
    width: Math.max(1, Math.floor(0.6 * fontSize) + Math.round(letterSpacing)),
    height: Math.max(1, Math.floor(lineHeight * (Math.round(1.02 * fontSize) + Math.round(0.3 * fontSize)))),
  };
}
