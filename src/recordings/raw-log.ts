import { identity, map, type Observable, type OperatorFunction } from 'rxjs';
import { withCarriageReturns } from '../../operators/bytes.js';
import { Decoder } from '../../operators/escapes/decoder.js';
import { PRIVATE_MODES } from '../../operators/model/modes.js';
import { stage } from '../../operators/stage.js';
import { decoderFor } from './asciicast.js';

/** How much of a log decides what its line feeds mean. */
export const LOOK_AHEAD_BYTES = 16 * 1024 * 1024;

/**
 * A log as a terminal would have got it. One that has not been through a tty, or whose line ends were converted, has
 * bare line feeds, and those start a line. A full-screen program uses them to move straight down, so its log stays as it is.
 */
export function fromRawLog(start: Buffer, all$: Observable<Uint8Array>): Observable<Uint8Array> {
  const isUtf16 = start[0] === 0xff && start[1] === 0xfe;
  const decoder = decoderFor(start);
  return all$.pipe(
    isUtf16 ? map((bytes) => Buffer.from(decoder.decode(bytes, { stream: true }))) : identity,
    addressesTheScreen(start) ? identity : endLinesAsATty(),
  );
}

function addressesTheScreen(bytes: Buffer): boolean {
  let does = false;
  new Decoder({
    apply(action) {
      does ||= action.type === 'move-to' || action.type === 'to-row';
      does ||= action.type === 'private-mode' && action.on && PRIVATE_MODES[action.value]?.[0] === 'alternateScreen';
    },
  }).push(bytes);
  return does;
}

function endLinesAsATty(): OperatorFunction<Uint8Array, Uint8Array> {
  return stage((emit) => {
    let previous: number | undefined;
    return {
      push(bytes) {
        emit(withCarriageReturns(bytes, previous));
        previous = bytes.at(-1) ?? previous;
      },
    };
  });
}
