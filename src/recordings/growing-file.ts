import { closeSync, fstatSync, ftruncateSync, openSync, writeFileSync } from 'node:fs';

/** A file for what a program prints. It is opened at once, to find a bad path, but keeps its old content until `start()`. */
export class GrowingFile {
  private readonly fd: number;
  private held: (string | Uint8Array)[] | undefined = [];

  constructor(path: string, mode?: number) {
    this.fd = openSync(path, 'a', mode);
  }

  start(): void {
    const { held } = this;
    if (!held) return;
    this.held = undefined;
    if (fstatSync(this.fd).isFile()) ftruncateSync(this.fd);
    for (const content of held) this.write(content);
  }

  write(content: string | Uint8Array): void {
    if (this.held) this.held.push(content);
    else writeFileSync(this.fd, content);
  }

  close(): void {
    closeSync(this.fd);
  }
}
