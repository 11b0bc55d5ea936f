import { closeSync, openSync, writeFileSync } from 'node:fs';
import { type FileError, fileError, onFile } from '../../drivers/errors.js';

/** The `outputFile` of a command. */
export class OutputFile {
  /** Set by the first write that fails. The command goes on. */
  failure: FileError | undefined;
  private readonly fd: number;

  constructor(path: string) {
    this.fd = onFile('open outputFile', 'Name a file in a writable folder.', () => openSync(path, 'w', 0o600));
  }

  /** Synchronous, so that a slow disk holds the command back instead of filling the memory. */
  write(bytes: Uint8Array): void {
    try {
      if (!this.failure) writeFileSync(this.fd, bytes);
    } catch (cause) {
      this.failure = fileError('write all of outputFile', 'The command ran to its end. Free some space.', cause);
    }
  }

  close(): void {
    closeSync(this.fd);
  }
}
