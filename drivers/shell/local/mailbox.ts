import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { fileError } from '../../errors.js';
import { IncomingFifo, OutgoingFifo } from '../../process/fifo.js';
import { PrivateFolder } from '../../process/private-folder.js';
import { NOT_CARRIED } from '../dialects/dialect.js';
import { readScript } from '../read-script.js';

/** A larger state is dropped, and the last one that fitted stands. */
const MAX_EXPORTS_BYTES = 32 * 1024 * 1024;

interface Fifos {
  readonly go: OutgoingFifo;
  readonly command: OutgoingFifo;
  readonly prompt: OutgoingFifo;
  readonly exports: IncomingFifo;
}

/**
 * The named pipes through which a local shell is reached, without the terminal and its line editor. Nothing is stored
 * in a file. The shell reads tickets from `go`, texts that end in NUL from `command`, and the lines for its prompt from
 * `prompt`. It writes its state to `exports`, as `\0STATE\0end\0`.
 */
export class Mailbox {
  readonly folder = new PrivateFolder(readScript('far/scripts/far-jobs.sh'));
  /** The last set is the current one. A shell may still be waiting on one that has been deleted. */
  private generations: Fifos[] = [];
  private removed: Promise<void> | undefined;
  private pathsGiven = 0;
  private arriving = '';
  private lastField = '';
  /** No state has been kept since the shell was given its last command. */
  private isStale = false;
  private savedExports: string | undefined;

  /** Leaves a text for the shell to read. */
  offer(text: string): void {
    this.current().command.replace(`${text}\0`);
  }

  /** Where the shell finds what `offer` leaves. */
  get commandPath(): string {
    this.current();
    return this.pathOf('command');
  }

  /** For a pipe of one command's own. No path comes twice, since a job may still hold the last. */
  freshPath(name: string): string {
    this.current();
    return this.pathOf(`${name}-${++this.pathsGiven}`);
  }

  /** Lets the shell go on from the pause with this ticket, and find the text if there is one. */
  letGo(ticket: string, text?: string): void {
    if (text === undefined) this.current();
    else this.offer(text);
    // So that the next report finds room, though that pipe is seldom watched.
    this.generations.at(-1)?.exports.drain();
    this.isStale ||= text !== undefined;
    // The first line feed ends an older ticket, of which the shell may have read a part before we took it back.
    for (const { go } of this.generations) go.replace(`\n${ticket}\n`);
  }

  prompt(line: string): void {
    for (const { prompt } of this.generations) prompt.replace(line);
  }

  /** The last that came whole. */
  exports(): string | undefined {
    this.generations.at(-1)?.exports.drain();
    const state = this.savedExports && Buffer.from(this.savedExports, 'latin1').toString();
    const isLost = this.isStale && this.removed !== undefined;
    return state && isLost ? `${state}\n${NOT_CARRIED}what the last command changed\n` : state;
  }

  close(): Promise<void> {
    this.generations.at(-1)?.exports.drain();
    this.closeGenerations(Infinity);
    this.removed ??= this.folder.remove();
    return this.removed;
  }

  /** Makes the pipes, and makes them again after a command such as `rm -rf /tmp/*`. */
  private current(): Fifos {
    const last = this.generations.at(-1);
    if (last && Object.keys(last).every((name) => existsSync(this.pathOf(name)))) return last;
    try {
      if (last) {
        // Made afresh and without `recursive`, so that we never use a folder that someone else has put in its place.
        rmSync(this.folder.path, { recursive: true, force: true });
        mkdirSync(this.folder.path, { mode: 0o700 });
      }
      this.closeGenerations(this.generations.length - 1);
      const fifos = this.open();
      this.generations.push(fifos);
      return fifos;
    } catch (cause) {
      throw fileError(
        `make the shell's pipes in ${this.folder.path}`,
        'Free some space or descriptors, or set TMPDIR.',
        cause,
      );
    }
  }

  private open(): Fifos {
    const made: OutgoingFifo[] = [];
    try {
      for (const name of ['go', 'command', 'prompt']) made.push(new OutgoingFifo(this.pathOf(name)));
      const [go, command, prompt] = made;
      return { go, command, prompt, exports: new IncomingFifo(this.pathOf('exports'), (bytes) => this.receive(bytes)) };
    } catch (error) {
      for (const fifo of made) fifo.close();
      throw error;
    }
  }

  private receive(bytes: Buffer): void {
    const fields = bytes.toString('latin1').split('\0');
    fields[0] = this.arriving.length > MAX_EXPORTS_BYTES ? this.arriving : this.arriving + fields[0];
    this.arriving = fields.pop() as string;
    for (const field of fields) {
      if (field === 'end' && this.lastField.length <= MAX_EXPORTS_BYTES) {
        this.savedExports = this.lastField;
        this.isStale = false;
      }
      this.lastField = field;
    }
  }

  private closeGenerations(count: number): void {
    for (const fifo of this.generations.splice(0, count).flatMap((fifos) => Object.values(fifos))) fifo.close();
  }

  private pathOf(name: string): string {
    return `${this.folder.path}/${name}`;
  }
}
