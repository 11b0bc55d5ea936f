import type { OperatorFunction } from 'rxjs';
import { FileError } from '../../drivers/errors.js';
import { asBuffer } from '../../operators/bytes.js';
import { stage } from '../../operators/stage.js';
import type { TimedInput } from './timed-input.js';

/** Seconds, microseconds and the length of the output that follows, each as 32 bits with the low byte first. */
const HEADER_BYTES = 12;
/** Recorders write what one read gave. Four bytes of text, taken as a length, are always more than this. */
const MAX_RECORD_BYTES = 16 * 1024 * 1024;

/** The format has no signature. But text cannot pass for a header, whose last two numbers both end in a zero byte. */
export function looksLikeTtyrec(start: Buffer): boolean {
  let at = 0;
  let output = 0;
  for (let count = 0; count < 3 && at + HEADER_BYTES <= start.length; count++) {
    const header = readHeader(start, at);
    if (!header) return false;
    at += HEADER_BYTES + header.length;
    output += header.length;
  }
  // A log that was cut while it was written starts with a run of zeros.
  return output > 0 && start.readUInt32LE(8) > 0;
}

/** Reads the bytes of a ttyrec. It has no size. What there is of a last record that breaks off is kept. */
export function parseTtyrec(): OperatorFunction<Uint8Array, TimedInput> {
  return stage((emit) => {
    let partialHeader = Buffer.alloc(0);
    let offset = 0;
    let first: number | undefined;
    let seconds = 0;
    let left = 0;
    return {
      push(chunk) {
        const bytes = partialHeader.length > 0 ? Buffer.concat([partialHeader, chunk]) : asBuffer(chunk);
        let at = 0;
        while (bytes.length - at >= (left > 0 ? 1 : HEADER_BYTES)) {
          if (left > 0) {
            const input = bytes.subarray(at, at + left);
            at += input.length;
            left -= input.length;
            emit({ seconds, input });
            continue;
          }
          const header = readHeader(bytes, at);
          if (!header) throw damagedAt(offset + at);
          first ??= header.microseconds;
          seconds = Math.max(seconds, (header.microseconds - first) / 1e6);
          left = header.length;
          at += HEADER_BYTES;
        }
        offset += at;
        partialHeader = Buffer.from(bytes.subarray(at));
      },
    };
  });
}

function readHeader(bytes: Buffer, at: number): { microseconds: number; length: number } | undefined {
  const [seconds, microseconds, length] = [0, 4, 8].map((field) => bytes.readUInt32LE(at + field));
  if (microseconds >= 1e6 || length >= MAX_RECORD_BYTES) return undefined;
  return { microseconds: seconds * 1e6 + microseconds, length };
}

function damagedAt(offset: number): FileError {
  return new FileError(
    `The ttyrec is damaged at byte ${offset}. To read what comes before that, cut it: head -c ${offset} FILE`,
  );
}
