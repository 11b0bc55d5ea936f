import type { ShellTransport, StopSignal } from '../../drivers/shell/transport.js';

const TICK_MS = 25;
/** A signal that is sent this soon after the start can fall between a fork and its exec, and be lost. */
const YOUNG_COMMAND_MS = 100;
const STEPS: readonly (readonly [atMs: number, action: StopSignal | 'abandon'])[] = [
  [0, 'SIGINT'],
  [1000, 'SIGINT'],
  [2000, 'SIGTERM'],
  [3000, 'SIGKILL'],
  [3500, 'SIGKILL'],
  [4500, 'abandon'],
];

/**
 * Tries ever harder to end the foreground job, and at last closes the shell. A second SIGINT makes many programs skip
 * their clean-up, so between the steps only a job that has not had one gets it. Returns the function that stops trying.
 */
export function escalate(transport: ShellTransport, ageMs: number, onForced: (signal: StopSignal) => void): () => void {
  const steps = [...STEPS];
  if (ageMs < YOUNG_COMMAND_MS) steps.splice(1, 0, [YOUNG_COMMAND_MS, 'SIGINT']);
  const startedAt = performance.now();
  const tick = (): void => {
    const action = steps[0] && performance.now() - startedAt >= steps[0][0] ? steps.shift()?.[1] : undefined;
    if (action === 'abandon') void transport.close();
    else if (action === undefined || action === 'SIGINT') transport.signal('SIGINT', action !== undefined);
    else if (transport.signal(action, true)) onForced(action);
  };
  const timer = setInterval(tick, TICK_MS);
  tick();
  return () => clearInterval(timer);
}
