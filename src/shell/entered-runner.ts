import { EnteredTransport, type Passage } from '../../drivers/shell/entered-transport.js';
import type { ShellTransport, TransportOptions } from '../../drivers/shell/transport.js';
import { ShellError } from '../errors.js';
import type { Display } from './display.js';
import type { Execution } from './execution.js';
import type { ChosenShell, ShellOptions } from './options.js';
import { Runner } from './runner.js';
import type { Session } from './session.js';

/** The queue of a shell that a command has led to. It borrows that command's terminal, and cannot be started again. */
export class EnteredRunner extends Runner {
  readonly #passage: Passage;

  constructor(chosen: ChosenShell, options: ShellOptions, passage: Passage, display: Display) {
    super(chosen, { ...options, restart: false }, { display });
    this.#passage = passage;
  }

  override enqueue(execution: Execution): void {
    if (execution.isBackground) {
      throw new ShellError(
        'BAD_COMMAND',
        'An entered shell has only one terminal, so the background job was not run. End the command with &, or open a shell with via.',
      );
    }
    super.enqueue(execution);
  }

  override checkUsable(): void {
    if (this.#passage.isOpen) super.checkUsable();
    else {
      throw new ShellError(
        'CLOSED',
        'The entered shell has ended, so the command was not run. Start it again from the outer shell, and enter that.',
      );
    }
  }

  protected override createTransport(settings: TransportOptions): ShellTransport {
    return new EnteredTransport(this.#passage, settings);
  }

  /** There is no terminal to hang up, and only an idle shell can be asked to leave. */
  protected override async hangUp(session: Session, current: Execution | undefined): Promise<void> {
    await current?.doorway?.guest?.close();
    current?.interrupt('interrupt');
    await current?.result.catch(() => {});
    await session.close();
  }
}
