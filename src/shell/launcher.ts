import { CarrierTransport } from '../../drivers/shell/carrier-transport.js';
import { BASH } from '../../drivers/shell/dialects/bash.js';
import type { Dialect } from '../../drivers/shell/dialects/dialect.js';
import { type EnteredTerminal, EnteredTransport } from '../../drivers/shell/entered-transport.js';
import { LocalTransport } from '../../drivers/shell/local-transport.js';
import type { ShellTransport, TransportOptions } from '../../drivers/shell/transport.js';
import { ShellError } from '../errors.js';
import type { Display } from './display.js';
import type { ChosenShell } from './options.js';

/** How a runner gets a shell process. */
export interface Launcher {
  readonly dialect: Dialect;
  /** Set for an entered shell, which has no terminal but that of the command outside. */
  readonly borrowedDisplay?: Display;
  /** Throws if no shell is to be had any more. */
  checkOpen?(): void;
  launch(settings: Omit<TransportOptions, 'shell'>): ShellTransport;
}

/** Starts each shell on a new pty, here or behind a carrier. */
export function ptyLauncher({ file: shell, dialect }: ChosenShell, via: readonly string[] | undefined): Launcher {
  return {
    dialect,
    launch: (settings) =>
      via ? new CarrierTransport(via, { ...settings, shell }) : new LocalTransport(dialect, { ...settings, shell }),
  };
}

export function enteredLauncher(terminal: EnteredTerminal, borrowedDisplay: Display): Launcher {
  return {
    dialect: BASH,
    borrowedDisplay,
    checkOpen(): void {
      if (terminal.isOpen) return;
      throw new ShellError(
        'CLOSED',
        'The entered shell has ended, so the command was not run. Start it again from the outer shell, and enter that.',
      );
    },
    launch: (settings) => new EnteredTransport(terminal, { ...settings, shell: 'bash' }),
  };
}
