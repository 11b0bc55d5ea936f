import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { FileError, fileError } from '../../drivers/errors.js';

type Chunks = AsyncIterable<Uint8Array>;

export interface Peeked {
  readonly start: Buffer;
  /** The whole stream, from its start. */
  readonly all: Chunks;
}

const GZIP = '1f8b';
/** By the first bytes of a file, in hex: the format, and the command that unpacks it. */
const OTHER_COMPRESSIONS: readonly (readonly [start: RegExp, name: string, unpack: string])[] = [
  [/^28b52ffd/, 'zstd', 'zstd -dc'],
  [/^fd377a585a00/, 'xz', 'xz -dc'],
  [/^425a683.314159/, 'bzip2', 'bzip2 -dc'],
  [/^04224d18/, 'lz4', 'lz4 -dc'],
  [/^504b0304/, 'zip', 'unzip -p'],
  [/^377abcaf271c/, '7z', '7z x -so'],
];
const SIGNATURE_BYTES = 8;

/** The bytes of a file, or of standard input if there is no path, unzipped if they must be. */
export async function* readBytes(path: string | undefined): Chunks {
  const name = path === undefined ? 'standard input' : JSON.stringify(path);
  try {
    const { start, all } = await peek(path === undefined ? process.stdin : createReadStream(path), SIGNATURE_BYTES);
    const signature = start.toString('hex', 0, SIGNATURE_BYTES);
    const [, format, unpack] = OTHER_COMPRESSIONS.find(([pattern]) => pattern.test(signature)) ?? [];
    if (format)
      throw new FileError(`Cannot read ${name}, which is compressed with ${format}. Unpack it first: ${unpack} FILE`);
    // A file that is still being written has no end yet, and what it has is kept.
    yield* signature.startsWith(GZIP)
      ? pipeline(Readable.from(all), createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }), () => {})
      : all;
  } catch (cause) {
    if (cause instanceof FileError) throw cause;
    throw fileError(`read ${name}`, 'Check the path, and that the file is whole.', cause);
  }
}

/** Reads at least `length` bytes ahead, if there are so many. */
export async function peek(source: Chunks, length: number): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  const chunks: Uint8Array[] = [];
  for (let read = 0; read < length; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    chunks.push(value);
    read += value.length;
  }
  async function* all(): Chunks {
    try {
      yield* chunks;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { start: Buffer.concat(chunks), all: all() };
}
