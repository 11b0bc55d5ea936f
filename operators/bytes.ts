export const BEL = 0x07;
export const BS = 0x08;
export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const SHIFT_OUT = 0x0e;
export const SHIFT_IN = 0x0f;
export const ESC = 0x1b;

/** The same memory, with `Buffer`'s native search and decoding. */
export function asBuffer(bytes: Uint8Array): Buffer {
  if (Buffer.isBuffer(bytes)) return bytes;
  if (!ArrayBuffer.isView(bytes)) {
    throw new TypeError(
      `Expected a Uint8Array, but got a ${typeof bytes}. Use of(bytes), not from(bytes), and encode strings.`,
    );
  }
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Tells the requests in a stream of terminal input from its bytes. */
export function isRequest<Request extends { readonly type: string }>(input: Uint8Array | Request): input is Request {
  return typeof input === 'object' && 'type' in input;
}

/** The length of `bytes` without a UTF-8 character that is cut off at the end. */
export function wholeCharactersLength(bytes: Uint8Array): number {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const byte = bytes[bytes.length - back];
    if (isContinuationByte(byte)) continue;
    return Math.clz32(~byte << 24) > back ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

export function isContinuationByte(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/** Puts a carriage return before each bare line feed, as a tty does. `previous` is the byte that came before these. */
export function withCarriageReturns(bytes: Uint8Array, previous?: number): Buffer {
  const bareLineFeed = previous === CR ? /(?<!^|\r)\n/g : /(?<!\r)\n/g;
  return Buffer.from(asBuffer(bytes).toString('latin1').replace(bareLineFeed, '\r\n'), 'latin1');
}
