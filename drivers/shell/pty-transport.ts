import type { Observable } from 'rxjs';
import type { PacedKey } from '../pty/key-pacer.js';
import type { ShellProgram } from '../pty/program.js';
import type { PtyExit } from '../pty/pty-process.js';
import type { Size } from '../size.js';

/** What the transports have in common: the shell's pty, which nobody reaches but through them. */
export abstract class PtyTransport implements ShellProgram {
  protected abstract readonly pty: ShellProgram;

  get pid(): number {
    return this.pty.pid;
  }

  get data$(): Observable<Uint8Array> {
    return this.pty.data$;
  }

  get exited(): Promise<PtyExit> {
    return this.pty.exited;
  }

  get queuedBytes(): number {
    return this.pty.queuedBytes;
  }

  get size(): Size {
    return this.pty.size;
  }

  get lastInputAt(): number {
    return this.pty.lastInputAt;
  }

  write(data: string | Uint8Array): void {
    this.pty.write(data);
  }

  writeReply(reply: Uint8Array): void {
    this.pty.writeReply(reply);
  }

  writeKeys(keys: readonly PacedKey[]): Promise<void> {
    return this.pty.writeKeys(keys);
  }

  resize(cols: number, rows: number): void {
    this.pty.resize(cols, rows);
  }

  drain(): void {
    this.pty.drain();
  }

  hold(): () => void {
    return this.pty.hold();
  }
}
