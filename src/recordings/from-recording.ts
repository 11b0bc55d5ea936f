import { concat, defer, from, identity, mergeAll, type Observable, of, tap } from 'rxjs';
import type { Size } from '../../drivers/size.js';
import type { Theme } from '../../operators/model/theme.js';
import type { TerminalInput } from '../../operators/terminal-input.js';
import { decoderFor, looksLikeAsciicast, parseAsciicastWithTimes } from './asciicast.js';
import { fromRawLog, LOOK_AHEAD_BYTES } from './raw-log.js';
import { type Peeked, peek, readBytes } from './read-bytes.js';
import { sizeInScriptHeader } from './script-header.js';
import { readScriptLog } from './script-timing.js';
import { type TimedInput, upTo } from './timed-input.js';
import { looksLikeTtyrec, parseTtyrec, warnIfTooSmall } from './ttyrec.js';

/** Room for a header with a long command line and environment. */
const HEADER_BYTES = 64 * 1024;

export interface ReadOptions {
  /** Leaves out what comes after this time. */
  readonly untilSeconds?: number;
  readonly ignoresScriptSize?: boolean;
  /** The timing file that goes with a log of `script`. */
  readonly timing?: string;
  /** The terminal's size, for a recording that has none. */
  readonly size?: Size;
  readonly onWarning?: (message: string) => void;
  readonly onTheme?: (theme: Theme) => void;
}

/**
 * An asciicast of version 1, 2 or 3, a ttyrec or a raw terminal log, as fast as it can be read, and gzipped or not.
 * If the file has a size, as an asciicast and a log of `script` do, it starts with a resize to that.
 *
 * @example
 * const last = await lastValueFrom(fromRecording('demo.cast').pipe(screen()));
 */
export function fromRecording(path: string): Observable<TerminalInput> {
  return fromFileOrInput(path);
}

/** Without a path it reads standard input. */
export function fromFileOrInput(path: string | undefined, options: ReadOptions = {}): Observable<TerminalInput> {
  const { untilSeconds, ignoresScriptSize, timing } = options;
  if (untilSeconds !== undefined || timing) return withTimes(path, '--at', options).pipe(upTo(untilSeconds));
  return defer(async () => {
    const file = await peek(readBytes(path), HEADER_BYTES);
    const timed$ = parseTimed(path, file, options);
    if (timed$) return timed$.pipe(upTo());
    const header = decoderFor(file.start).decode(file.start.subarray(0, HEADER_BYTES));
    const size = ignoresScriptSize ? undefined : sizeInScriptHeader(header);
    const log = await peek(file.all, LOOK_AHEAD_BYTES);
    return concat(size ? of({ type: 'resize', ...size } as const) : of(), fromRawLog(log.start, from(log.all)));
  }).pipe(mergeAll());
}

/** `user` is what needs the times, for the error that a raw log gets. */
export function withTimes(path: string | undefined, user: string, options: ReadOptions = {}): Observable<TimedInput> {
  if (options.timing) return from(readScriptLog(path, options.timing));
  return defer(async () => {
    const file = await peek(readBytes(path), HEADER_BYTES);
    const timed$ = parseTimed(path, file, options);
    if (timed$) return timed$;
    const found = file.start.length === 0 ? 'empty' : 'a raw log, which has no times';
    throw new RangeError(
      `${user} needs an asciicast or a ttyrec, but this is ${found}. \`ptyrx record\` makes one. A log of \`script\` needs --timing.`,
    );
  }).pipe(mergeAll());
}

function parseTimed(
  path: string | undefined,
  { start, all }: Peeked,
  { size, onWarning, onTheme }: ReadOptions,
): Observable<TimedInput> | undefined {
  if (looksLikeTtyrec(start))
    return from(all).pipe(parseTtyrec(), onWarning ? warnIfTooSmall(size ?? {}, onWarning) : identity);
  if (/\.cast(\.gz)?$/.test(path ?? '') || looksLikeAsciicast(start))
    return from(all).pipe(
      parseAsciicastWithTimes(),
      tap(({ theme }) => theme && onTheme?.(theme)),
    );
  return undefined;
}
