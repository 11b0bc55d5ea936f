import { constants } from 'node:os';
import { readTape } from '../tapes/read-tape.js';
import type { Terminal } from '../terminal/terminal.js';
import { statusLine } from './status-line.js';

export async function play(file: string, { check }: { readonly check?: boolean }): Promise<number> {
  const tape = readTape(file);
  for (const warning of tape.warnings) console.error(warning);
  if (check) return 0;
  if (tape.outputs.length === 0 && !tape.actions.some(({ type }) => type === 'screenshot'))
    console.error(`${file} has no Output, so nothing will be written. Add a line such as: Output demo.gif`);

  const status = statusLine();
  const stop = new AbortController();
  let terminal: Terminal | undefined;
  let stopped: Promise<never> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => {
      stop.abort();
      status('');
      stopped ??= Promise.allSettled([terminal?.close()]).then(() => process.exit(128 + constants.signals[signal]));
    });
  const onLaunch = (launched: Terminal): void => {
    terminal = launched;
  };
  try {
    const { playTape } = await import('../tapes/play.js');
    await playTape(tape, { signal: stop.signal, status, onLaunch });
    return 0;
  } finally {
    status('');
    await stopped;
  }
}
