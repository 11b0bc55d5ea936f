import { resolve } from 'node:path';
import type { Outcome } from '../../operators/shell/handshake-messages.js';
import type { Execution } from './execution.js';
import { Runner } from './runner.js';
import type { Session } from './session.js';

/** The terminal of one background job. Its shell process is only a means, and lasts no longer than the job. */
export class JobRunner extends Runner {
  #execution: Execution | undefined;
  #session: Session | undefined;

  override enqueue(execution: Execution): void {
    super.enqueue(execution);
    this.#execution = execution;
  }

  override async connect(): Promise<Session> {
    const { cwd } = this;
    const session = await super.connect();
    this.#session = session;
    // An rc file has changed the folder, or the shell's is gone. A job must run in the right one, or not at all.
    if (cwd && session.cwd !== cwd && this.#execution) {
      const { setup } = this.#execution;
      this.#execution.setup = { ...setup, cwd: resolve(cwd, setup.cwd ?? '.') };
    }
    return session;
  }

  override close(): Promise<void> {
    // A job is in no queue, so it gets a result however early it is ended.
    if (!this.#session) this.#execution?.interrupt('interrupt');
    return super.close();
  }

  /** The result comes when nothing of the job is left, so that its port is free for the next. */
  protected override async conclude(execution: Execution, outcome: Outcome): Promise<void> {
    await this.#session?.close();
    execution.finish({ ...outcome, shellExited: false });
  }
}
