import type { PtyExit } from '../../../drivers/pty/pty-process.js';

/** What a test has done about its program's end, by which that end is judged. */
export class Ending {
  /** The test has waited for the exit, and got it. */
  isExpected = false;
  /** The code that the test has asserted. */
  expectedCode: number | undefined;
  private readonly sent = new Set<NodeJS.Signals>();

  noteSignal(...signals: NodeJS.Signals[]): void {
    for (const signal of signals) this.sent.add(signal);
  }

  /** The tty turns these keys into signals, and a program that reads them itself often raises the same. */
  noteKeys(keys: string): void {
    if (keys.includes('\x03')) this.noteSignal('SIGINT');
    if (keys.includes('\x1c')) this.noteSignal('SIGQUIT');
  }

  /** Whether it was by a signal that the test did not send. */
  isCrash({ signal }: PtyExit): boolean {
    return signal !== undefined && !this.sent.has(signal);
  }

  /** Whether it was a crash, or had a code other than 0 that the test did not expect. */
  hasFailed(exit: PtyExit): boolean {
    return this.isCrash(exit) || (exit.exitCode !== 0 && !this.isExpected);
  }
}
