import { writeFileSync } from 'node:fs';
import { onFile } from '../../../drivers/errors.js';
import type { Steps } from '../../screen/waits/steps.js';
import { describeExit } from '../../screen/waits/wait-for-screen.js';
import type { TestFailure } from './report.js';
import { Trace } from './trace.js';

const traces = new WeakMap<Steps, Trace>();

/** Fills a trace with the steps and the frames of a terminal, from now on, unless it has one already. */
export function startTrace(steps: Steps, command: readonly string[]): void {
  if (traces.has(steps)) return;
  const trace = new Trace(command.join(' '));
  traces.set(steps, trace);
  steps.events$.subscribe((event) => trace.note(event));
  // A failure of the emulator is reported to whoever waits.
  steps.screen.screens$.subscribe({ next: (screen) => trace.addFrame(screen, steps.now), error: () => {} });
}

/** Call before the program is ended, since what that does to it is no part of the test. */
export function endTrace(steps: Steps): void {
  steps.screen.catchUp();
  traces.get(steps)?.end(steps.moment(), steps.exit && describeExit(steps.exit));
}

/** Call `startTrace` first. */
export function writeTrace(steps: Steps, path: string, failure?: TestFailure): void {
  endTrace(steps);
  const html = (traces.get(steps) as Trace).toHtml(steps.secrets, failure);
  onFile('write the trace', 'Name a file in a writable folder.', () => writeFileSync(path, html));
}
