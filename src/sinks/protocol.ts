import { constants } from 'node:os';
import type { Duplex } from 'node:stream';
import { fromEvent, timer } from 'rxjs';
import { messageOf, SpawnError } from '../../drivers/errors.js';
import type { Pty, PtyExit } from '../../drivers/pty/pty-process.js';
import { protocolEngine } from '../../operators/engines/on-engine.js';
import { checkOptions } from '../../operators/options.js';
import { emulate } from '../../operators/screen/emulate.js';
import { EMULATOR_OPTIONS, type EmulateOptions } from '../../operators/screen/emulate-options.js';
import { LiveScreen } from '../screen/live-screen.js';
import { messages } from './message-splitter.js';
import { perform, type Reply } from './protocol-commands.js';

const NUL = Buffer.from([0]);
const QUIT_GRACE_MS = 3000;
/** With more than this unread by the client, or unanswered by us, the one who is ahead waits. */
const MAX_BACKLOG_BYTES = 1024 * 1024;

/**
 * Serves the vtermdriver protocol for a program on any duplex stream. Resolves with the program's code, as `*exited`
 * gives it, once the client has quit or gone; by then the program has ended and the stream is closed.
 * Pass the `SpawnError` of a program that could not be started, and the client is told that it exited.
 */
export async function serveProtocol(
  connection: Duplex,
  program: Pty | SpawnError,
  options: EmulateOptions = {},
): Promise<number> {
  const pty = program instanceof SpawnError ? undefined : program;
  try {
    // Clients test against libvterm's own behaviour, so a real engine folds the screen. No message reads a scrollback.
    const { emulator = protocolEngine(), ...given } = checkOptions('serveProtocol()', options, EMULATOR_OPTIONS);
    const screen = new LiveScreen(emulate({ ...pty?.size, scrollback: 0, ...given, emulator }), () => pty);
    const exited = program instanceof SpawnError ? Promise.resolve(failedStart(program)) : program.exited;
    await new ProtocolSession(connection, screen, pty, exited).ended;
    await pty?.close();
    screen.close();
    return codeOf(await exited);
  } finally {
    await pty?.close();
    await closeConnection(connection);
  }
}

class ProtocolSession {
  readonly ended: Promise<void>;
  private readonly ending = new AbortController();
  private readonly waits = new AbortController();
  private readonly queue: (string | RangeError)[] = [];
  private queuedBytes = 0;
  private isWorking = false;
  private quitsWithProgram = false;
  private hasExited = false;
  private hasNoMoreCommands = false;
  private readonly exited: Promise<PtyExit>;

  constructor(
    private readonly connection: Duplex,
    private readonly screen: LiveScreen,
    private readonly pty: Pty | undefined,
    exited: Promise<PtyExit>,
  ) {
    const { signal } = this.ending;
    this.ended = new Promise((resolve) => signal.addEventListener('abort', () => resolve()));
    signal.addEventListener('abort', () => this.waits.abort());
    screen.events$.subscribe((event) => event.type === 'bell' && this.notify('bell'));
    pty?.data$.subscribe((bytes) => screen.push(bytes));
    this.exited = exited.then((exit) => {
      this.hasExited = true;
      this.notify(`exited:${codeOf(exit)}`);
      this.work();
      return exit;
    });

    fromEvent<Uint8Array>(connection, 'data')
      .pipe(messages())
      .subscribe((message) => this.enqueue(message));
    connection.on('drain', () => {
      pty?.resume();
      this.work();
    });
    connection.on('end', () => {
      this.hasNoMoreCommands = true;
      // A wait would keep the program alive for a client that has gone.
      this.waits.abort();
      this.work();
    });
    connection.on('error', () => this.ending.abort());
    connection.on('close', () => this.ending.abort());
  }

  private enqueue(message: string | RangeError): void {
    if (this.ending.signal.aborted) return;
    this.queue.push(message);
    this.queuedBytes += sizeOf(message);
    if (this.queuedBytes > MAX_BACKLOG_BYTES) this.connection.pause();
    // Later in this turn, so that commands that came together are all served before an automatic quit.
    if (this.queue.length === 1) queueMicrotask(() => this.work());
  }

  private work(): void {
    while (!this.isWorking && !this.ending.signal.aborted && !this.isClientBehind) {
      const message = this.queue.shift();
      if (message === undefined) {
        if (this.hasNoMoreCommands || (this.quitsWithProgram && this.hasExited)) this.ending.abort();
        this.connection.resume();
        return;
      }
      this.queuedBytes -= sizeOf(message);
      this.pty?.resume();
      try {
        this.answer(this.perform(message));
      } catch (error) {
        this.notify(`error:${messageOf(error)}`);
      }
    }
  }

  private perform(message: string | RangeError): Reply | Promise<Reply> {
    if (message instanceof RangeError) throw message;
    if (message === 'quit') return this.quit();
    if (message !== 'set:auto-quit')
      return perform(message, { screen: this.screen, pty: this.pty, exited: this.exited, signal: this.waits.signal });
    this.quitsWithProgram = true;
    return [];
  }

  private answer(reply: Reply | Promise<Reply>): void {
    if (!(reply instanceof Promise)) {
      if (reply) this.send(reply);
      return;
    }
    this.isWorking = true;
    void reply.then((ready) => {
      this.isWorking = false;
      this.answer(ready);
      this.work();
    });
  }

  private async quit(): Promise<Reply> {
    const { pty } = this;
    pty?.kill('SIGTERM');
    const grace = timer(QUIT_GRACE_MS).subscribe(() => void pty?.close());
    await this.exited;
    grace.unsubscribe();
    this.send([]);
    this.ending.abort();
    return undefined;
  }

  private get isClientBehind(): boolean {
    return this.connection.writableLength > MAX_BACKLOG_BYTES;
  }

  private notify(text: string): void {
    this.send([Buffer.from(`*${text}`)]);
  }

  private send(pieces: readonly Uint8Array[]): void {
    if (!this.connection.writable) return;
    this.connection.write(Buffer.concat([...pieces, NUL]));
    if (this.isClientBehind) this.pty?.pause();
  }
}

function sizeOf(message: string | RangeError): number {
  return String(message).length + 1;
}

function codeOf({ exitCode, signal }: PtyExit): number {
  return signal ? constants.signals[signal] : exitCode;
}

function failedStart({ code }: SpawnError): PtyExit {
  return { exitCode: code === 'PROGRAM_NOT_EXECUTABLE' ? 126 : 127, signal: undefined };
}

/** Lets the client read the last replies, but not for ever. */
function closeConnection(connection: Duplex): Promise<void> {
  return new Promise<void>((resolve) => {
    const finish = (): void => {
      grace.unsubscribe();
      connection.destroy();
      resolve();
    };
    const grace = timer(QUIT_GRACE_MS).subscribe(finish);
    if (connection.writable) connection.on('error', finish).end(finish);
    else finish();
  });
}
