import { once } from 'node:events';
import { lstatSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { exhaustMap, interval, type Subscription } from 'rxjs';
import { attempt } from '../../../drivers/attempt.js';
import { claimSocket, removeFolder } from './socket-claim.js';

const CHECK_MS = 1000;

/** A keeper's socket, which is made again if it is removed, as a cleaner of temporary files may do. */
export class KeptSocket {
  private server: Server | undefined;
  private identity: string | undefined;
  private checks: Subscription | undefined;

  /** `onLost` is called if that cannot be done, or another keeper has been quicker. Nobody can reach this one then. */
  constructor(
    private readonly path: string,
    private readonly greet: (socket: Socket) => void,
    private readonly onLost: () => void,
  ) {}

  /** Call it while the socket is claimed. */
  async listen(): Promise<void> {
    // Closing removes the path, so it must come first.
    this.server?.close();
    this.server = createServer(this.greet).listen(this.path);
    await once(this.server, 'listening');
    this.identity = this.identityNow();
    this.checks ??= interval(CHECK_MS)
      .pipe(exhaustMap(() => this.check()))
      .subscribe();
  }

  close(): void {
    this.checks?.unsubscribe();
    if (this.identityNow() === this.identity) this.server?.close();
    else this.server?.unref();
    removeFolder(this.path);
  }

  private async check(): Promise<void> {
    if (this.identityNow() === this.identity) return;
    await claimSocket(this.path, () => this.listen()).catch(() => {});
    if (this.identityNow() === this.identity) return;
    this.checks?.unsubscribe();
    this.onLost();
  }

  /** An inode is not used again while our socket holds it. */
  private identityNow(): string | undefined {
    return attempt(() => lstatSync(this.path, { bigint: true }).ino.toString());
  }
}
