import type { PenChange } from '../../escapes/pen.js';
import type { Size } from '../geometry.js';

/** What a run needs to know of the terminal after it, as of all that has been passed on. */
export interface Downstream {
  readonly size: Size;
  /** Whether text that came now would be drawn as itself, and a line feed would scroll the whole screen. */
  readonly scrollsPlainly: boolean;
}

/** A stage that can put lines in its scrollback without laying them out. */
export interface LogKeeper {
  readonly canKeepLog: boolean;
  /** This count may be too high, but is never too low. */
  readonly rowsBelowCursor: number;
  /**
   * Takes whole lines of plain output, and a change that gives the pen after them. The cursor must be at the start of
   * a bottom row that has just scrolled in, and a screenful of line feeds must follow before anyone looks.
   */
  keepLog(bytes: Buffer, lineFeeds: number, pen: PenChange): void;
}
