import { readSync } from 'node:fs';
import { closeNative, isReadable, makePipe } from '../ffi/libc.js';
import { readPipe, writePipe } from './descriptor-streams.js';

export interface PipeOptions {
  /** Standard input is a pipe with this in it, and not the terminal. Keys still reach `/dev/tty`. */
  readonly stdin?: string | Uint8Array;
  /** Standard output is a pipe, whose text `waitForExit()` gives. */
  readonly stdout?: 'pipe';
  readonly stderr?: 'pipe';
}

export type OutputName = 'stdout' | 'stderr';

const MAX_MIB = 256;
/** As large as a program can make a pipe, so that one read empties it. */
const scratch = Buffer.allocUnsafeSlow(1024 * 1024);

/** Real pipes for a program's standard streams. Node's own are sockets, which `/dev/stdout` cannot open. */
export class StandardPipes {
  /** The program's ends, by the numbers that they get there. */
  readonly theirs: (number | undefined)[] = [];
  private readonly closers: (() => void)[] = [];
  private readonly outputs = new Map<OutputName, { chunks: Buffer[]; length: number }>();

  /** Call `close()` also if this throws. */
  open({ stdin, stdout, stderr }: PipeOptions): void {
    if (stdin !== undefined) this.theirs[0] = this.feed(Buffer.from(stdin));
    if (stdout) this.theirs[1] = this.collect('stdout');
    if (stderr) this.theirs[2] = this.collect('stderr');
  }

  /** What has come so far, if that stream is a pipe. */
  textOf(name: OutputName): string | undefined {
    const output = this.outputs.get(name);
    return output && String(Buffer.concat(output.chunks));
  }

  texts(): Partial<Record<OutputName, string>> {
    for (const [name, { length }] of this.outputs)
      if (length > MAX_MIB * 2 ** 20)
        throw new RangeError(`The program wrote more than ${MAX_MIB} MiB to ${name}. Have it write to a file.`);
    return Object.fromEntries([...this.outputs.keys()].map((name) => [name, this.textOf(name)]));
  }

  /** Takes what the pipes still hold. It waits for no end, since a daemon may keep them open. */
  close(): void {
    for (const close of this.closers.splice(0)) close();
    for (const fd of this.theirs.splice(0)) if (fd !== undefined) closeNative(fd);
  }

  private feed(bytes: Buffer): number {
    const { ours, theirs } = makePipe('write');
    const writer = writePipe(ours);
    writer.write(bytes, () => writer.destroy());
    this.closers.push(() => writer.destroy());
    return theirs;
  }

  private collect(name: OutputName): number {
    const { ours, theirs } = makePipe('read');
    const output = { chunks: [] as Buffer[], length: 0 };
    const keep = (length: number): boolean => {
      output.length += length;
      output.chunks.push(Buffer.from(scratch.subarray(0, length)));
      if (output.length > MAX_MIB * 2 ** 20) reader.destroy();
      return true;
    };
    const reader = readPipe(ours, { buffer: scratch, callback: keep });
    this.outputs.set(name, output);
    this.closers.push(() => {
      if (!reader.destroyed && isReadable(ours)) keep(readSync(ours, scratch));
      reader.destroy();
    });
    return theirs;
  }
}
