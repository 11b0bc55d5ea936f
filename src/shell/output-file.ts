import { closeSync, openSync, writeFileSync } from 'node:fs';
import { FileError, messageOf } from '../../drivers/errors.js';

/** The `outputFile` of a command. */
export class OutputFile {
  /** Set by the first write that fails. The command goes on. */
  failure: FileError | undefined;
  private readonly fd: number;

  constructor(path: string) {
    try {
      this.fd = openSync(path, 'w', 0o600);
    } catch (cause) {
      throw new FileError(`Cannot open outputFile (${messageOf(cause)}). Name a file in a writable folder.`, { cause });
    }
  }

  /** Synchronous, so that a slow disk holds the command back instead of filling the memory. */
  write(bytes: Uint8Array): void {
    try {
      if (!this.failure) writeFileSync(this.fd, bytes);
    } catch (cause) {
      const message = `Cannot write all of outputFile (${messageOf(cause)}). The command ran to its end. Free some space.`;
      this.failure = new FileError(message, { cause });
    }
  }

  close(): void {
    closeSync(this.fd);
  }
}
