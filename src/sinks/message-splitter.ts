import type { OperatorFunction } from 'rxjs';
import { asBuffer } from '../../operators/bytes.js';
import { stage } from '../../operators/stage.js';

export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

/** Cuts a stream into messages that end in NUL. One that is too long is dropped, and comes out as a `RangeError`. */
export function messages(): OperatorFunction<Uint8Array, string | RangeError> {
  return stage((emit) => {
    let parts: Uint8Array[] = [];
    let length = 0;
    const add = (part: Uint8Array): void => {
      const wasTooLong = length > MAX_MESSAGE_BYTES;
      length += part.length;
      if (length <= MAX_MESSAGE_BYTES) parts.push(part);
      else if (!wasTooLong)
        emit(new RangeError(`A message is longer than ${MAX_MESSAGE_BYTES} bytes, and is ignored. Split it.`));
    };
    return {
      push(chunk) {
        const bytes = asBuffer(chunk);
        let start = 0;
        for (let end = bytes.indexOf(0); end >= 0; start = end + 1, end = bytes.indexOf(0, start)) {
          add(bytes.subarray(start, end));
          if (length <= MAX_MESSAGE_BYTES) emit(Buffer.concat(parts).toString());
          parts = [];
          length = 0;
        }
        if (start < bytes.length) add(bytes.subarray(start));
      },
    };
  });
}
