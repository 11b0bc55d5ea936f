import { randomBytes } from 'node:crypto';
import { firstValueFrom, merge, Subject } from 'rxjs';
import type { PtyExit } from '../../drivers/pty/pty-process.js';
import type { Passage } from '../../drivers/shell/entered-transport.js';
import { entryLines, probeLine } from '../../drivers/shell/entry-lines.js';
import { marks } from '../../operators/commands/marks.js';
import { type EntryEffect, type EntryInput, entry } from '../../operators/shell/entry.js';
import { ShellError } from '../errors.js';
import { type Deferred, deferred } from './deferred.js';
import type { Display } from './display.js';
import type { Execution } from './execution.js';
import type { Diversion, Session } from './session.js';
import { whyNotEntered } from './start-failures.js';

/** One inner shell's time in a command. */
interface Stay {
  readonly output: Subject<Uint8Array>;
  readonly exit: Deferred<PtyExit>;
  isOpen: boolean;
}

/** Resolves when the command has started, and a bash of ours waits behind it. */
export async function openDoorway(
  execution: Execution,
): Promise<{ doorway: Doorway; passage: Passage; display: Display }> {
  await firstValueFrom(merge(execution.started$, execution.settled$));
  const session = execution.running;
  if (!session) throw execution.failure?.error ?? whyNotEntered('ended');
  const doorway = execution.doorway instanceof Doorway ? execution.doorway : new Doorway(execution, session);
  execution.doorway = doorway;
  return { doorway, passage: await doorway.open(), display: session.display };
}

/** Takes a running command's output, once someone wants to enter it, and carries out the effects of `entry()`. */
export class Doorway implements Diversion {
  guest: { close(): Promise<void> } | undefined;
  private readonly token = randomBytes(8).toString('hex');
  private readonly printed = new Subject<Uint8Array>();
  private readonly requests = new Subject<EntryInput>();
  private attempt: Deferred<Passage> | undefined;
  private stay: Stay | undefined;
  private hasEnded = false;

  constructor(
    private readonly execution: Execution,
    private readonly session: Session,
  ) {
    merge(this.printed.pipe(marks({ nonce: this.token })), this.requests)
      .pipe(entry({ patienceMs: session.patienceMs }))
      .subscribe((effect) => this.carryOut(effect));
  }

  get isTaken(): boolean {
    return this.attempt !== undefined || this.stay?.isOpen === true;
  }

  open(): Promise<Passage> {
    if (this.isTaken) {
      throw new ShellError('START_FAILED', 'This command has been entered already. Use the shell that enter() gave.');
    }
    const attempt = deferred<Passage>();
    this.attempt = attempt;
    this.requests.next({ type: 'enter' });
    return attempt.promise;
  }

  push(bytes: Uint8Array): void {
    this.printed.next(bytes);
  }

  end(): void {
    this.hasEnded = true;
    this.printed.complete();
    this.requests.complete();
  }

  private carryOut(effect: EntryEffect): void {
    const { session, stay, token } = this;
    switch (effect.type) {
      case 'output':
        if (effect.isInner) stay?.output.next(effect.bytes);
        else session.print(effect.bytes);
        break;
      case 'look':
        this.look();
        break;
      case 'catch-up':
        session.transport.drain();
        break;
      case 'send':
        session.transport.write(effect.lines === 'probe' ? probeLine(token) : entryLines(token));
        break;
      case 'entered':
        session.print(session.display.lineEnd);
        this.takeAttempt()?.resolve(this.beginStay());
        break;
      case 'refused':
        this.takeAttempt()?.reject(whyNotEntered(effect.why, session.display.screen.lastLook()));
        break;
      case 'left':
        if (stay) stay.isOpen = false;
        session.display.screen.push(session.display.lineEnd);
        session.placeJob();
        break;
      case 'gone':
        if (stay) void this.endStay(stay, effect.exitCode);
        break;
    }
  }

  private look(): void {
    const observation = this.execution.observe();
    const screen = observation?.interest !== 'none' ? this.session.display.screen.lastLook() : undefined;
    const row = screen?.textIn({ x: 0, y: screen.cursor.y, width: screen.cols, height: 1 }) ?? '';
    if (observation) this.requests.next({ type: 'glance', glance: { ...observation, row } });
  }

  private takeAttempt(): Deferred<Passage> | undefined {
    const { attempt } = this;
    this.attempt = undefined;
    return attempt;
  }

  private beginStay(): Passage {
    const stay: Stay = { output: new Subject(), exit: deferred(), isOpen: true };
    this.stay = stay;
    return {
      outer: this.session.transport,
      data$: stay.output,
      exited: stay.exit.promise,
      get isOpen(): boolean {
        return stay.isOpen;
      },
      collapse: () => this.execution.interrupt('interrupt'),
    };
  }

  /** If the command has ended too, its shell is free by the time that the inner one is known to have gone. */
  private async endStay({ output, exit }: Stay, exitCode: number | undefined): Promise<void> {
    const outer = this.hasEnded ? await this.execution.result.catch(() => undefined) : undefined;
    output.complete();
    exit.resolve({ exitCode: exitCode ?? outer?.exitCode ?? 1, signal: undefined });
  }
}
