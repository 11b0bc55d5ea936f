import { type MonoTypeOperatorFunction, type OperatorFunction, tap } from 'rxjs';
import { FileError } from '../../drivers/errors.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import { asBuffer, isRequest } from '../../operators/bytes.js';
import { Decoder } from '../../operators/escapes/decoder.js';
import { stage } from '../../operators/stage.js';
import type { TimedInput } from './timed-input.js';

/** Seconds, microseconds and the length of the output that follows, each as 32 bits with the low byte first. */
const HEADER_BYTES = 12;
/** Recorders write what one read gave. Four bytes of text, taken as a length, are always more than this. */
const MAX_RECORD_BYTES = 16 * 1024 * 1024;

/** termrec starts with a record that holds only the size, as xterm's request for it. */
const SIZE_RECORD = /^(?:\x1b%[G@])?\x1b\[8;([1-9]\d*);([1-9]\d*)t/;
const SIZE_RECORD_BYTES = 4096;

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
  return output > 0 && start.subarray(0, 2 * HEADER_BYTES).some((byte) => byte > 0);
}

/** Reads the bytes of a ttyrec. What there is of a last record that breaks off is kept. */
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
            const size = offset + at < SIZE_RECORD_BYTES && SIZE_RECORD.exec(input.toString('latin1'));
            if (size) emit({ seconds, input: { type: 'resize', ...checkedSize({ cols: +size[2], rows: +size[1] }) } });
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

/** Tells at the end if the program has moved the cursor past the screen. A move to 999 only looks for the edge. */
export function warnIfTooSmall(
  given: Partial<Size>,
  warn: (message: string) => void,
): MonoTypeOperatorFunction<TimedInput> {
  let size = checkedSize(given);
  let { cols, rows } = { cols: 0, rows: 0 };
  const decoder = new Decoder({
    apply(action) {
      if (action.type !== 'move-to' || Math.max(action.first, action.second) >= 999) return;
      [rows, cols] = [Math.max(rows, action.first), Math.max(cols, action.second)];
    },
  });
  return tap({
    next({ input }) {
      if (!isRequest(input)) decoder.push(asBuffer(input));
      else if (input.type === 'resize') size = input;
    },
    complete() {
      const needed = `${Math.max(cols, size.cols)}x${Math.max(rows, size.rows)}`;
      if (cols > size.cols || rows > size.rows)
        warn(`The ttyrec does not fit ${size.cols}x${size.rows}. Give --size ${needed} or more.`);
    },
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
