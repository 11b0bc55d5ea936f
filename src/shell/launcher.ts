import type { Environment } from '../../drivers/process/find-program.js';
import { withoutUninherited } from '../../drivers/pty/inherited-environment.js';
import { requirePtys } from '../../drivers/pty/platform.js';
import { CarrierTransport } from '../../drivers/shell/far/carrier-transport.js';
import { type EnteredPty, EnteredTransport } from '../../drivers/shell/far/entered-transport.js';
import { type RunOnHost, runBeside } from '../../drivers/shell/local/local-script.js';
import { LocalTransport } from '../../drivers/shell/local/local-transport.js';
import type { ShellTransport, TransportOptions } from '../../drivers/shell/transport.js';
import type { Display } from './display.js';
import { chooseFarShell, chooseLocalShell, type ShellOptions } from './options.js';

/** How a runner gets a shell process. */
export interface Launcher {
  /** Set for an entered shell, which has no terminal but that of the command outside. */
  readonly borrowedDisplay?: Display;
  /** Whether a shell is still to be had. */
  readonly isOpen: boolean;
  /** Only for a local shell: its program, and a way to run a script on its host that does not wait for the shell. */
  readonly local?: { readonly program: string; readonly run: RunOnHost };
  launch(settings: Omit<TransportOptions, 'shell'>): ShellTransport;
}

/** Starts each shell on a new pty, here or behind a carrier. */
export function ptyLauncher(options: ShellOptions): Launcher {
  requirePtys();
  const { via, inheritEnv } = options;
  const inherited = (env?: Environment): Environment => ({ ...withoutUninherited(inheritEnv), ...env });
  if (via === undefined) {
    const { file: shell, dialect } = chooseLocalShell(options);
    return {
      isOpen: true,
      local: { program: shell, run: runBeside(inherited(options.env)) },
      launch: (settings) => new LocalTransport(dialect, { ...settings, shell, env: inherited(settings.env) }),
    };
  }
  const named = chooseFarShell(options);
  let first: CarrierTransport | undefined;
  return {
    isOpen: true,
    launch(settings): ShellTransport {
      const carrier = { ...settings.carrier, env: inherited(settings.carrier?.env) };
      // Later shells are of the first one's kind, since they read its variables in its syntax.
      const transport = new CarrierTransport(via, { ...settings, carrier, shell: named ?? first?.dialect.name });
      first ??= transport;
      return transport;
    },
  };
}

export function enteredLauncher(pty: EnteredPty, borrowedDisplay: Display): Launcher {
  return {
    borrowedDisplay,
    get isOpen(): boolean {
      return pty.isOpen;
    },
    launch: (settings) => new EnteredTransport(pty, { ...settings, shell: undefined }),
  };
}
