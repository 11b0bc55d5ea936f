import { concat, connect, from, mergeMap, type Observable, of, take } from 'rxjs';
import type { TerminalInput } from '../../operators/guard/messages.js';
import { looksLikeAsciicast, parseAsciicast } from '../recordings/asciicast.js';
import { fromFile } from '../recordings/from-recording.js';

/** An asciicast or a raw terminal log, whichever the file is. `-` is standard input. */
export function fromLogFile(path: string): Observable<TerminalInput> {
  const bytes$: Observable<Uint8Array> = path === '-' ? from(process.stdin) : fromFile(path);
  return bytes$.pipe(
    connect((shared$) =>
      shared$.pipe(
        take(1),
        mergeMap((first) => {
          const all$ = concat(of(first), shared$);
          return path.endsWith('.cast') || looksLikeAsciicast(first) ? all$.pipe(parseAsciicast()) : all$;
        }),
      ),
    ),
  );
}
