import { isUtf8 } from 'node:buffer';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { FileError } from '../../drivers/errors.js';
import { type LoadTape, parseTape } from './parse.js';
import type { Tape } from './tape.js';

const MAX_BYTES = 1024 * 1024;

/** Reads a tape with all that it sources. As in VHS, a path starts at the working folder, and not at the tape's. */
export function readTape(file: string): Tape {
  let size = 0;
  const load: LoadTape = (path) => {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) throw new Error(`there is no such file, seen from ${process.cwd()}`);
      if (!stats.isFile()) throw new Error('it is not a plain file');
      size += stats.size;
      if (size > MAX_BYTES) throw new Error('the limit is 1 MiB for a tape with all that it sources');
      const bytes = readFileSync(path);
      if (!isUtf8(bytes) || bytes.includes(0))
        throw new Error('it is not UTF-8 text, but perhaps UTF-16 or Latin-1. Save it as UTF-8');
      return { id: realpathSync(path), text: bytes.toString() };
    } catch (error) {
      throw new FileError(`Cannot read the tape ${path}: ${(error as Error).message}.`);
    }
  };
  const { id, text } = load(file);
  return parseTape(text, file, load, id);
}
