import { randomBytes } from 'node:crypto';
import { merge, Subject, tap } from 'rxjs';
import type { PtyExit } from '../../drivers/pty/pty-process.js';
import type { EnteredPty } from '../../drivers/shell/far/entered-transport.js';
import { entryLines, probeLine } from '../../drivers/shell/far/entry-lines.js';
import type { ShellTransport } from '../../drivers/shell/transport.js';
import { type MarkEvent, marks } from '../../operators/commands/marks.js';
import { type EntryEffect, type EntryInput, entry } from '../../operators/shell/entry.js';
import type { Observation } from '../../operators/shell/needs.js';
import { ShellError } from '../errors.js';
import { type Deferred, deferred } from './deferred.js';
import type { Display } from './display.js';
import { InputGate } from './input-gate.js';
import { whyNotEntered } from './start-failures.js';

/** The command that has led to an entered shell. */
export interface OuterCommand {
  readonly result: Promise<{ readonly exitCode: number }>;
  interrupt(): unknown;
}

/** Our end of an `EnteredPty`. */
interface Entered {
  readonly outer: OuterCommand;
  readonly opening: Deferred<EnteredPty>;
  readonly output: Subject<Uint8Array>;
  readonly exit: Deferred<PtyExit>;
  readonly gate: InputGate;
  /** How many ssh clients lie before the outer shell. */
  readonly outerHops: number;
  isOpen: boolean;
}

/** Takes a running command's output, once someone wants to enter it, and carries out the effects of `entry()`. */
export class Entry {
  /** What the command prints itself, and not an entered shell. */
  readonly ownOutput$ = new Subject<Uint8Array>();
  readonly left$ = new Subject<void>();
  private readonly token = randomBytes(8).toString('hex');
  private readonly printed = new Subject<Uint8Array>();
  private readonly requests = new Subject<EntryInput>();
  private attempt: Entered | undefined;
  private entered: Entered | undefined;
  private hasEnded = false;

  constructor(
    private readonly transport: ShellTransport,
    private readonly display: Display,
    patienceMs: number,
    private readonly observe: () => Observation | undefined,
  ) {
    const printed$ = this.printed.pipe(
      marks({ nonce: this.token }),
      tap((event) => this.noteLife(event)),
    );
    merge(printed$, this.requests)
      .pipe(entry({ patienceMs }))
      .subscribe((effect) => this.carryOut(effect));
  }

  get isTaken(): boolean {
    return this.attempt?.opening.isPending === true || this.entered?.isOpen === true;
  }

  open(outer: OuterCommand): Promise<EnteredPty> {
    if (this.isTaken) {
      throw new ShellError('START_FAILED', 'This command has been entered already. Use the shell that enter() gave.');
    }
    const gate = new InputGate(() => this.requests.next({ type: 'abandon' }));
    const outerHops = this.transport.pty.tildes.hops;
    this.attempt = {
      outer,
      opening: deferred(),
      output: new Subject(),
      exit: deferred(),
      gate,
      outerHops,
      isOpen: true,
    };
    this.requests.next({ type: 'enter' });
    return this.attempt.opening.promise;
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
    const { transport, display, attempt, entered, token } = this;
    switch (effect.type) {
      case 'output':
        (effect.isInner ? entered?.output : this.ownOutput$)?.next(effect.bytes);
        break;
      case 'look':
        this.look();
        break;
      case 'catch-up':
        transport.pty.drain();
        break;
      case 'send':
        if (effect.lines === 'entry') transport.write(entryLines(token));
        else void display.whenSafe(1, () => attempt?.opening.isPending && transport.write(probeLine(token)));
        break;
      case 'entered':
        this.ownOutput$.next(display.lineEnd);
        this.entered = attempt;
        if (attempt) display.gates = [...display.gates, attempt.gate];
        attempt?.opening.resolve(this.ptyOf(attempt));
        break;
      case 'refused':
        attempt?.opening.reject(whyNotEntered(effect.why, display.screen.lastLook()));
        break;
      case 'left':
        if (entered) this.takeBack(entered);
        display.screen.push(display.lineEnd);
        this.left$.next();
        break;
      case 'gone':
        if (entered) void this.reportExit(entered, effect.exitCode);
        break;
    }
  }

  private noteLife(event: MarkEvent): void {
    if (event.type === 'output') this.entered?.gate.note('output');
    else if (event.mark.kind === 'property' && event.mark.key === 'Alive') this.entered?.gate.note('sign');
  }

  private takeBack(entered: Entered): void {
    const { display, transport } = this;
    entered.isOpen = false;
    entered.gate.close();
    display.gates = display.gates.filter((gate) => gate !== entered.gate);
    // A shell further out may have been left first.
    transport.pty.tildes.hops = Math.min(transport.pty.tildes.hops, entered.outerHops);
  }

  private look(): void {
    const observation = this.observe();
    const screen = observation?.interest !== 'none' ? this.display.screen.lastLook() : undefined;
    const row = screen?.textIn({ x: 0, y: screen.cursor.y, width: screen.cols, height: 1 }) ?? '';
    if (observation) this.requests.next({ type: 'glance', glance: { ...observation, row } });
  }

  private ptyOf(entered: Entered): EnteredPty {
    return {
      outer: this.transport,
      data$: entered.output,
      exited: entered.exit.promise,
      get isOpen(): boolean {
        return entered.isOpen;
      },
      abandon: () => this.requests.next({ type: 'abandon' }),
      interruptOuter: () => void entered.outer.interrupt(),
    };
  }

  /** If the command has ended too, its shell is free by the time that the entered one is known to have gone. */
  private async reportExit({ outer, output, exit }: Entered, exitCode: number | undefined): Promise<void> {
    const result = this.hasEnded ? await outer.result.catch(() => undefined) : undefined;
    output.complete();
    exit.resolve({ exitCode: exitCode ?? result?.exitCode ?? 1, signal: undefined });
  }
}
