import { createReadStream } from 'node:fs';
import { catchError, defer, type Observable } from 'rxjs';
import { FileError, messageOf } from '../../drivers/errors.js';
import type { TerminalInput } from '../../operators/guard/messages.js';
import { parseAsciicast } from './asciicast.js';

/**
 * An asciicast file, version 2 or 3, as fast as it can be read. It starts with a resize to the recorded size.
 *
 * @example
 * const last = await lastValueFrom(fromRecording('demo.cast').pipe(screen()));
 */
export function fromRecording(path: string): Observable<TerminalInput> {
  return fromFile(path).pipe(parseAsciicast());
}

export function fromFile(path: string): Observable<Uint8Array> {
  return defer((): AsyncIterable<Uint8Array> => createReadStream(path)).pipe(
    catchError((cause) => {
      throw new FileError(`Cannot read ${JSON.stringify(path)} (${messageOf(cause)}). Check the path.`, { cause });
    }),
  );
}
