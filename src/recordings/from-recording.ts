import { defer, from, mergeAll, type Observable } from 'rxjs';
import type { TerminalInput } from '../../operators/terminal-input.js';
import { looksLikeAsciicast, parseAsciicast } from './asciicast.js';
import { fromRawLog, LOOK_AHEAD_BYTES } from './raw-log.js';
import { peek, readBytes } from './read-bytes.js';

/** Room for a header with a long command line and environment. */
const HEADER_BYTES = 64 * 1024;

/**
 * A recording or a raw terminal log, as fast as it can be read, and gzipped or not. An asciicast, of version 1, 2 or 3,
 * starts with a resize to the recorded size.
 *
 * @example
 * const last = await lastValueFrom(fromRecording('demo.cast').pipe(screen()));
 */
export function fromRecording(path: string): Observable<TerminalInput> {
  return fromFileOrInput(path);
}

/** Without a path it reads standard input. `untilSeconds` leaves out what an asciicast has after that time. */
export function fromFileOrInput(path: string | undefined, untilSeconds?: number): Observable<TerminalInput> {
  return defer(async () => {
    const { start, all } = await peek(readBytes(path), HEADER_BYTES);
    if (/\.cast(\.gz)?$/.test(path ?? '') || looksLikeAsciicast(start))
      return from(all).pipe(parseAsciicast(untilSeconds));
    if (untilSeconds !== undefined)
      throw new RangeError(
        '--at needs an asciicast, but this is a raw log, which has no times. `ptyrx record` makes one.',
      );
    const log = await peek(all, LOOK_AHEAD_BYTES);
    return fromRawLog(log.start, from(log.all));
  }).pipe(mergeAll());
}
