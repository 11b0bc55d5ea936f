import { messageOf } from '../../drivers/errors.js';
import { checkedSize, type Size } from '../../drivers/size.js';

/**
 * `script` from util-linux starts a log with a date, in words of the user's language, and then a list in brackets.
 * The command in that list may have line ends and quotes in it, but the size comes last.
 */
const HEADER =
  /^[^\n[]*\d{4}-\d\d-\d\d[^\n[]*\[(?:COMMAND="[\s\S]*?" )?(?:TERM="[^"\n]*" )?(?:TTY="[^"\n]*" )?COLUMNS="(-?\d+)" LINES="(-?\d+)"\]/;

/** The size in the first line of a `script` log. Where `script` knew none, it writes 0 or -1. */
export function sizeInScriptHeader(start: string): Size | undefined {
  const [cols, rows] = HEADER.exec(start)?.slice(1).map(Number) ?? [];
  if (!(cols > 0 && rows > 0)) return undefined;
  try {
    return checkedSize({ cols, rows });
  } catch (cause) {
    const message = `The log's first line has a size that cannot be used: ${messageOf(cause)} Give --size.`;
    throw new RangeError(message, { cause });
  }
}
