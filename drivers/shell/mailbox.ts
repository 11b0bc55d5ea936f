import { closeSync, constants, existsSync, mkdirSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../attempt.js';
import { FileError, messageOf } from '../errors.js';
import { makeFifo } from '../ffi/libc.js';
import { PrivateFolder } from '../process/private-folder.js';
import { readIfAllowed } from '../process/proc-files.js';

/** The files through which a local shell gets its commands, without the terminal and its line editor. */
export class Mailbox {
  readonly folder = new PrivateFolder();
  /** The last is the current one. A shell may still be waiting on one that has been deleted. */
  private fifos: number[] = [];
  private commandFile: number | undefined;

  /** Writes a file for the shell to read once, and returns its path. */
  leave(name: string, content: string): string {
    return this.guarded(() => {
      this.repair();
      writeFileSync(this.pathOf(name), content, { mode: 0o600 });
      return this.pathOf(name);
    });
  }

  withdraw(name: string): void {
    attempt(() => rmSync(this.pathOf(name)));
  }

  /** Lets the shell go on from the pause with this ticket, to the command if there is one. */
  send(ticket: string, command?: string): void {
    this.guarded(() => {
      this.repair();
      if (command === undefined) return;
      // The NUL ends the text. Truncating the file instead makes some file systems wait for the disk.
      const bytes = Buffer.from(`${command}\0`);
      if (writeSync(this.commandFile as number, bytes, 0, bytes.length, 0) < bytes.length) throw new Error('no space');
    });
    for (const fifo of this.fifos) attempt(() => writeSync(fifo, `${ticket}\n`));
  }

  exports(): string | undefined {
    return readIfAllowed(this.pathOf('exports'))?.split('\0')[0];
  }

  close(): Promise<void> {
    for (const fd of this.fifos.splice(0)) closeSync(fd);
    this.closeCommandFile();
    return this.folder.remove();
  }

  /** Makes the files, and makes them again after a command such as `rm -rf /tmp/*`. */
  private repair(): void {
    const fifo = this.pathOf('go');
    if (existsSync(fifo) && this.commandFile !== undefined) return;
    if (this.fifos.length > 0) {
      // Made afresh and without `recursive`, so that we never use a folder that someone else has put in its place.
      rmSync(this.folder.path, { recursive: true, force: true });
      mkdirSync(this.folder.path, { mode: 0o700 });
    }
    makeFifo(fifo);
    for (const fd of this.fifos.splice(0, this.fifos.length - 1)) closeSync(fd);
    // Open for reading too, so that opening never blocks, and the shell sees an end only when we have gone.
    this.fifos.push(openSync(fifo, constants.O_RDWR | constants.O_NONBLOCK));
    this.closeCommandFile();
    this.commandFile = openSync(this.pathOf('command'), 'w', 0o600);
  }

  private closeCommandFile(): void {
    if (this.commandFile !== undefined) closeSync(this.commandFile);
    this.commandFile = undefined;
  }

  private guarded<T>(action: () => T): T {
    try {
      return action();
    } catch (cause) {
      throw new FileError(
        `Cannot write the shell's files in ${this.folder.path} (${messageOf(cause)}). Free some space or descriptors, or set TMPDIR.`,
        { cause },
      );
    }
  }

  private pathOf(name: string): string {
    return join(this.folder.path, name);
  }
}
