import { createHash } from 'node:crypto';
import { constants } from 'node:os';
import { basename, resolve } from 'node:path';
import { firstValueFrom, from, of, timeout } from 'rxjs';
import { messageOf } from '../../drivers/errors.js';
import { WaitError } from '../errors.js';
import { saveTrace, steadyEnvironment } from '../runners/launch-fixture.js';
import { toMatchScreenSnapshot } from '../runners/snapshot-matcher.js';
import { snapshotsOf } from '../runners/snapshot-slot.js';
import { stepsOf } from '../screen/waits/steps.js';
import type { Terminal } from '../terminal/terminal.js';
import { startTrace } from '../terminal/trace/tracer.js';
import { expectation, insist } from './expectations.js';
import { launchTape } from './launch-tape.js';
import { atPlace, type Context, perform } from './perform.js';
import { differenceOf, fileSlot, type Storing, snapshotPath } from './snapshot-file.js';
import { type Action, type Tape, TapeError } from './tape.js';

export interface TapeResult {
  readonly file: string;
  readonly durationMs: number;
  readonly failure?: string;
  /** The snapshots that were written. */
  readonly stored?: readonly string[];
}

/** How long a program is watched after the last step, which may be the one that makes it crash. */
const LAST_MOMENT_MS = 300;
/** Programs use the codes of these signals for wrong usage, for a cancelled choice and for a reader that left. */
const ORDINARY_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGPIPE'];
const FAULTS = ['SIGILL', 'SIGTRAP', 'SIGABRT', 'SIGBUS', 'SIGFPE', 'SIGSEGV', 'SIGSYS'] as const;
const FAULT_CODES = FAULTS.map((name) => 128 + constants.signals[name]).join('|');
/** Makes bash exit with the code of a crash, which `a | b` and `a; b` would otherwise hide. */
const STOP_AT_FAULT = `[ -n "$BASH" ] && trap 'for _code in "\${PIPESTATUS[@]}"; do case $_code in ${FAULT_CODES}) trap - DEBUG EXIT; exit $_code; esac; done' DEBUG EXIT; `;

export function hasAssertion({ actions }: Tape): boolean {
  return actions.some(({ type }) => type === 'expect' || type === 'expect-exit' || type === 'snapshot');
}

/** Runs a tape with no pauses between its keys, and with no outputs. */
export async function testTape(tape: Tape, storing: Storing): Promise<TapeResult> {
  const startMs = performance.now();
  const stored: string[] = [];
  const failure = hasAssertion(tape)
    ? await failureOf(tape, storing, stored).catch(messageOf)
    : `${tape.file}: The tape asserts nothing. Add an Expect or a Snapshot.`;
  return { file: tape.file, durationMs: performance.now() - startMs, failure, stored };
}

async function failureOf(tape: Tape, storing: Storing, stored: string[]): Promise<string | undefined> {
  const terminal = await launchTape(tape, { env: steadyEnvironment(tape.env) }, STOP_AT_FAULT);
  const steps = stepsOf(terminal);
  const context: Context = {};

  const matchSnapshot = async ({ name, masks, timeoutMs }: Action & { type: 'snapshot' }): Promise<void> => {
    const path = snapshotPath(tape.file, name);
    const slot = fileSlot(path, storing, snapshotsOf(steps, ''), () => stored.push(path));
    const runner = { isNot: false, slot, utils: { diff: differenceOf.bind(undefined, path) } };
    insist(await toMatchScreenSnapshot.call(runner, terminal, name, { mask: masks, timeoutMs }));
  };
  const take = (action: Action): Promise<unknown> => {
    if (action.type === 'expect' || action.type === 'expect-exit') return expectation(terminal, action);
    return action.type === 'snapshot' ? matchSnapshot(action) : perform(terminal, action, context);
  };

  let { at } = tape.actions[0];
  try {
    try {
      startTrace(steps, [tape.run?.command ?? tape.settings.shell]);
      for (const action of tape.actions) {
        steps.source = at = action.at;
        await atPlace(at, () => take(action));
      }
      await firstValueFrom(from(terminal.exited).pipe(timeout({ first: LAST_MOMENT_MS, with: () => of(undefined) })));
    } finally {
      await terminal.close();
    }
    const crash = crashOf(terminal);
    if (crash) throw new TapeError(at, crash.message);
    return undefined;
  } catch (error) {
    const message = steps.secrets.scrubDeclared(messageOf(error));
    const failure = { name: tape.file, message, values: undefined, source: at };
    return `${message}\n\n${saveTrace(terminal, 'ptyrx-traces', traceName(tape.file), failure)}`;
  }
}

/** The shell that runs a command line reports a signal as 128 plus its number. */
function crashOf(terminal: Terminal): Error | undefined {
  const steps = stepsOf(terminal);
  const { exit, ending } = steps;
  if (!exit || ending.expectedCode === exit.exitCode) return undefined;
  const names = Object.keys(constants.signals) as NodeJS.Signals[];
  const reported = names.find(
    (name) => 128 + constants.signals[name] === exit.exitCode && !ORDINARY_SIGNALS.includes(name),
  );
  const signal = exit.signal ?? reported;
  if (!ending.isCrash({ ...exit, signal })) return undefined;
  const summary = `The program was killed by ${signal}. If that is right, assert it with Expect exit ${exit.exitCode}.`;
  return steps.worded(new WaitError('EXITED', summary, terminal.screen));
}

/** The hash keeps tapes of the same name in different folders apart. */
function traceName(file: string): string {
  const hash = createHash('sha256').update(resolve(file)).digest('hex');
  return `${basename(file, '.tape').slice(0, 60)}-${hash.slice(0, 8)}.html`;
}
