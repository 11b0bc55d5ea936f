import { type FileError, fileError, onFile } from '../../drivers/errors.js';
import { GrowingFile } from '../recordings/growing-file.js';

/** The `outputFile` of a command. */
export class OutputFile {
  /** Set by the first write that fails. The command goes on. */
  failure: FileError | undefined;
  private readonly file: GrowingFile;

  constructor(path: string) {
    this.file = onFile('open outputFile', 'Name a file in a writable folder.', () => new GrowingFile(path, 0o600));
  }

  /** Synchronous, so that a slow disk holds the command back instead of filling the memory. */
  write(bytes: Uint8Array): void {
    try {
      this.file.start();
      if (!this.failure) this.file.write(bytes);
    } catch (cause) {
      this.failure = fileError('write all of outputFile', 'The command ran to its end. Free some space.', cause);
    }
  }

  /** A command that never ran leaves the old content. */
  close(hasRun: boolean): void {
    if (hasRun) this.write(new Uint8Array());
    this.file.close();
  }
}
