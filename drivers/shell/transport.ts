import type { Observable } from 'rxjs';
import type { Environment } from '../process/find-program.js';
import type { ShellProgram } from '../pty/program.js';
import type { PtyExit } from '../pty/pty-process.js';
import type { Size } from '../size.js';
import type { CommandSetup, PreparedCommand } from './command-setup.js';
import type { Dialect } from './dialects/dialect.js';
import type { Activity } from './probe.js';
import type { RcWatch } from './rc-watch.js';
import type { Report } from './reports.js';

export interface CarrierOptions {
  readonly cwd?: string;
  readonly env?: Environment;
}

export interface TransportOptions extends Size {
  readonly carrier?: CarrierOptions;
  /** Left out, a far side uses bash if it has one, and else sh. */
  readonly shell: string | undefined;
  readonly cwd: string | undefined;
  readonly env: Environment;
  readonly rc: boolean;
  readonly login?: boolean;
  readonly nonce: string;
  /** From `exports()` of the shell that this one replaces. */
  readonly exports: string;
}

export interface PipedOutput {
  readonly bytes: Uint8Array;
  /** The command has ended, so this is from a job that it has left behind. */
  readonly isLate: boolean;
}

export type StopSignal = 'SIGINT' | 'SIGTERM' | 'SIGKILL';

/** Something to write, which the shell answers. */
export interface InputStep {
  readonly text: string;
  /** Set for a piece: how many bytes the shell has once it answers. It is then idle, and the rest can be left out. */
  readonly sentBytes?: number;
}

/** A command that is sent in pieces, since whoever reads them may no longer be our shell. Each asks for an answer. */
export interface Delivery {
  next(): string;
  /** Whether the shell may have had all of it. */
  readonly isComplete: boolean;
}

/**
 * How a shell is reached. Its script pauses twice for each command, and prints a ticket each time: `Idle` when a
 * command has ended, and `Ready` when it has shown its prompt and waits for the next.
 */
export interface ShellTransport {
  /** An entered shell shares the pty of the shell outside, so its own output and end are only in the next two. */
  readonly pty: ShellProgram;
  readonly data$: Observable<Uint8Array>;
  readonly exited: Promise<PtyExit>;
  /** These two are known once the shell is ready. `host` is `user@hostname`. */
  readonly dialect: Dialect;
  readonly host: string;
  /** Tells the far side of one connection from another container or sandbox. */
  readonly place?: string | undefined;
  /** What a far side's watcher sees of the running command, if there is one. */
  readonly sightings$?: Observable<Activity> | undefined;
  /** Whether the shell's output is whole even when it dies. If so, a command whose start was not seen has not run. */
  readonly isLossless: boolean;
  /** Only for a shell that may read the user's files. */
  readonly rcWatch?: RcWatch;
  /** What commands print to a pipe, where that does not come through the terminal. */
  readonly piped$?: Observable<PipedOutput>;
  /** Writes to the pty, unless that would reach something other than this shell. */
  write(data: string | Uint8Array): void;
  /** Makes the text to deliver for a command that has settings of its own. */
  prepare(text: string, setup: CommandSetup): PreparedCommand;
  /** Only where a command's standard input travels ahead of it. Gives nothing if the shell cannot take any. */
  inputSteps?(input: Buffer): Iterator<InputStep> | undefined;
  /** Answers `Idle`: discards the input that the command left, and lets the shell go on to `Ready`. */
  release(ticket: string): void;
  /** Repeats the request to go on to `Ready`, in case that a prompt hook has read it. */
  rearm?(): void;
  /** Answers `Ready` with a command's text, or gives the pieces in which that must be written. */
  deliver(ticket: string, text: string): Delivery | undefined;
  /** Only for a shell that can be lost unnoticed, and so gives a `Delivery`. It then counts as gone. */
  giveUp?(): void;
  /** For such a shell: whether it is known to have gone, though its command has not ended yet. */
  readonly hasLeft?: boolean;
  /** For such a shell: whether it is among our own processes right now, so that no sign of life is needed. */
  isSeenAlive?(): boolean;
  /**
   * Signals the foreground job, and returns whether that was possible. A job that has had SIGINT gets it again only
   * with `repeat`. A stronger signal also drops the rest of the command.
   */
  signal(signal: StopSignal, repeat: boolean): boolean;
  /** After a command that was signalled: ends what is left of its jobs, and waits until no signal is under way. */
  finishStopping?(): Promise<void>;
  /** For a command without a terminal: ends its programs that wait for keys all the same, and says if there were any. */
  endEditors?(isFullscreen: boolean): boolean;
  /** Whether it is certain that nothing but the shell runs on its terminal. */
  isAlone?(): boolean;
  probe(): Activity;
  /** Whether the way to the shell is blocked by a question, such as for a password. */
  isAskingToLogIn?(): boolean;
  hear(report: Report): void;
  /** The exported variables as of the last pause. */
  exports(): string;
  /** Ends everything on the terminal, and frees what the transport holds. It may be called again. */
  close(): Promise<void>;
}
