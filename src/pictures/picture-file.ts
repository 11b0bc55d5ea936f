import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { onFile } from '../../drivers/errors.js';

/** The one way to write a picture. Make it before the work, since it refuses a name with another ending. */
export class PictureFile {
  readonly ending: string;

  constructor(
    private readonly path: string,
    endings: readonly string[],
  ) {
    this.ending = typeof path === 'string' ? extname(path).toLowerCase() : '';
    if (!endings.includes(this.ending))
      throw new RangeError(`A picture's path must end in ${endings.join(' or ')}, but got ${JSON.stringify(path)}.`);
  }

  /** A failure leaves the old file, or none. */
  write(content: string | Uint8Array, { makesFolder = false } = {}): void {
    onFile(`write the picture ${JSON.stringify(this.path)}`, 'Name a file in a writable folder.', () => {
      if (makesFolder) mkdirSync(dirname(this.path), { recursive: true });
      const path = existsSync(this.path) ? realpathSync(this.path) : this.path;
      const old = statSync(path, { throwIfNoEntry: false });
      if (old && !old.isFile()) return writeFileSync(path, content);
      const partial = `${path}.${process.pid}.part`;
      try {
        writeFileSync(partial, content, { mode: old?.mode });
        renameSync(partial, path);
      } finally {
        rmSync(partial, { force: true });
      }
    });
  }
}
