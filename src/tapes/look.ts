import type { Size } from '../../operators/screen/geometry.js';
import type { Settings } from './tape.js';

/** VHS's browser keeps this many pixels of the room for its scroll bar and its own padding. */
const UNUSED = { width: 25, height: 10 };

interface Extent {
  readonly width: number;
  readonly height: number;
}

/** The columns and rows that VHS gives with its default font, unless the tape sets its own. */
export function gridOf(settings: Settings): Size {
  const [room, cell] = [roomOf(settings), cellOf(settings)];
  return {
    cols: settings.columns ?? Math.max(2, Math.floor((room.width - UNUSED.width) / cell.width)),
    rows: settings.rows ?? Math.max(1, Math.floor((room.height - UNUSED.height) / cell.height)),
  };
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
