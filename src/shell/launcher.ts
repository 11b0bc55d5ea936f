import { requirePtys } from '../../drivers/pty/platform.js';
import { CarrierTransport } from '../../drivers/shell/carrier-transport.js';
import { type EnteredTerminal, EnteredTransport } from '../../drivers/shell/entered-transport.js';
import { LocalTransport } from '../../drivers/shell/local-transport.js';
import type { ShellTransport, TransportOptions } from '../../drivers/shell/transport.js';
import { ShellError } from '../errors.js';
import type { Display } from './display.js';
import { chooseFarShell, chooseLocalShell, type ShellOptions } from './options.js';

/** How a runner gets a shell process. */
export interface Launcher {
  /** Set for an entered shell, which has no terminal but that of the command outside. */
  readonly borrowedDisplay?: Display;
  /** Throws if no shell is to be had any more. */
  checkOpen?(): void;
  launch(settings: Omit<TransportOptions, 'shell'>): ShellTransport;
}

/** Starts each shell on a new pty, here or behind a carrier. */
export function ptyLauncher(options: ShellOptions): Launcher {
  requirePtys();
  const { via } = options;
  if (via === undefined) {
    const { file: shell, dialect } = chooseLocalShell(options);
    return { launch: (settings) => new LocalTransport(dialect, { ...settings, shell }) };
  }
  const named = chooseFarShell(options);
  let first: CarrierTransport | undefined;
  return {
    launch(settings): ShellTransport {
      // Later shells are of the first one's kind, since they read its variables in its syntax.
      const transport = new CarrierTransport(via, { ...settings, shell: named ?? first?.dialect.name });
      first ??= transport;
      return transport;
    },
  };
}

export function enteredLauncher(terminal: EnteredTerminal, borrowedDisplay: Display): Launcher {
  return {
    borrowedDisplay,
    checkOpen(): void {
      if (terminal.isOpen) return;
      throw new ShellError(
        'CLOSED',
        'The entered shell has ended, so the command was not run. Start it again from the outer shell, and enter that.',
      );
    },
    launch: (settings) => new EnteredTransport(terminal, { ...settings, shell: undefined }),
  };
}
