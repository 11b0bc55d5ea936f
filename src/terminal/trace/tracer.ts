import { writeFileSync } from 'node:fs';
import { onFile } from '../../../drivers/errors.js';
import type { Steps } from '../../screen/waits/steps.js';
import { describeExit } from '../../screen/waits/wait-for-screen.js';
import type { TestFailure } from './report.js';
import { Trace } from './trace.js';

const tracers = new WeakMap<Steps, Tracer>();

export function tracerOf(steps: Steps): Tracer | undefined {
  return tracers.get(steps);
}

/** Does nothing if these steps have a tracer already. */
export function startTracer(steps: Steps, command: readonly string[]): void {
  if (!tracers.has(steps)) tracers.set(steps, new Tracer(steps, command.join(' ')));
}

/** Fills a trace with the steps and the frames of a terminal, from now on. */
export class Tracer {
  private readonly trace: Trace;

  constructor(
    private readonly steps: Steps,
    program: string,
  ) {
    this.trace = new Trace(program);
    steps.events$.subscribe((event) => this.trace.note(event));
    // A failure of the emulator is reported to whoever waits.
    steps.screen.screens$.subscribe({ next: (screen) => this.trace.addFrame(screen, steps.now), error: () => {} });
  }

  /** Call before the program is ended, since what that does to it is no part of the test. */
  end(): void {
    const { steps } = this;
    steps.screen.catchUp();
    this.trace.end(steps.moment(), steps.exit && describeExit(steps.exit));
  }

  save(path: string, failure?: TestFailure): void {
    this.end();
    const html = this.trace.toHtml(this.steps.secrets, failure);
    onFile('write the trace', 'Name a file in a writable folder.', () => writeFileSync(path, html));
  }
}
