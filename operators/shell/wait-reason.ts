import {
  exhaustMap,
  interval,
  merge,
  NEVER,
  type Observable,
  type OperatorFunction,
  pipe,
  Subject,
  take,
  takeWhile,
  timer,
} from 'rxjs';
import { stage } from '../stage.js';
import { checkDuration } from '../time/check-duration.js';
import { deadline } from '../time/deadline.js';
import { needs, type Observation, PROBE_MS } from './needs.js';
import { PatternSearch } from './pattern-search.js';

export type WaitReason = 'completed' | 'pattern' | 'password' | 'fullscreen' | 'input' | 'timeout';

export interface WaitOptions {
  /** The default is 30,000. Running out does not end the command. */
  readonly timeoutMs?: number;
  /** Looked for in the text that is new since the last wait. A string is taken literally. */
  readonly pattern?: string | RegExp;
  /** Which of `input`, `password` and `fullscreen` may end the wait. By default all do. */
  readonly until?: readonly WaitReason[];
  /** Text that has just been typed or pasted. `pattern` does not match its echo. */
  readonly echo?: string;
  /** Rejects the wait with the signal's reason. The command goes on, and the next wait has the text. */
  readonly signal?: AbortSignal;
}

/** What came before a wait. */
export interface WaitHistory {
  readonly followsInput?: boolean;
  /** For `pattern`, if it has been through a backlog already. */
  readonly searchSoFar?: PatternSearch;
  /** Emits once the event loop has read what is waiting, which is sooner than any timer. */
  readonly nextTurn$?: Observable<unknown>;
}

/** The source completes when the command has its result. */
export type WaitInput =
  /** `final` is new, and no redraw can reach it. `open` gives what follows it for now. */
  | { readonly type: 'text'; readonly final: string; readonly open: () => string }
  | { readonly type: 'observation'; readonly observation: Observation }
  /** The shell has reported the end, so the result is on its way. */
  | { readonly type: 'ended' };

export type WaitEffect =
  /** Answer with an observation, if the command is running. The kernel does not say when a process blocks. */
  | { readonly type: 'probe' }
  /** Read what the command has printed so far. */
  | { readonly type: 'catch-up' }
  | { readonly type: 'reason'; readonly reason: WaitReason; readonly certain?: boolean };

/** A REPL mostly answers at once, so a wait that follows input does not leave it to the regular probes. */
const EARLY_PROBES_MS = [2, 4, 6, 8, 10, 12, 14, 16, 20];
/** It also probes on the next turn after output or a blocked read, but only so often, since that may be a flood. */
const MAX_EAGER_PROBES = 64;

/** When several hold, the first wins. */
const REASONS: readonly WaitReason[] = ['completed', 'pattern', 'password', 'fullscreen', 'input', 'timeout'];

/** Whether the command may be about to block, or has to be seen blocked a second time. */
function isCue(input: WaitInput): boolean {
  if (input.type !== 'observation') return input.type === 'text';
  const { interest, isTyping, pause } = input.observation;
  return !isTyping && (interest === 'reading' || pause.quietMs <= 1);
}

/**
 * Decides why a wait ends. Before it gives any reason but `completed`, it asks for what has come meanwhile, which may
 * bring a better one.
 *
 * ```
 * source      ---text------------(text that matches)-------------
 * waitReason  ---------probe------------------------catch-up-(pattern|)
 * ```
 *
 * @example
 * inputs$.pipe(waitReason({ pattern: /listening/, timeoutMs: 60_000 })).subscribe(carryOut);
 */
export function waitReason(
  { timeoutMs = 30_000, pattern, until = REASONS, echo }: WaitOptions,
  { followsInput = false, searchSoFar, nextTurn$ = NEVER }: WaitHistory = {},
): OperatorFunction<WaitInput, WaitEffect> {
  checkDuration('timeoutMs', timeoutMs);
  const unknown = until.find((reason) => !REASONS.includes(reason));
  if (unknown) throw new RangeError(`until takes ${REASONS.join(', ')}, but got ${JSON.stringify(unknown)}.`);
  return pipe(
    stage<WaitInput, WaitEffect>((emit, lifetime) => {
      const search = pattern === undefined ? undefined : (searchSoFar ?? new PatternSearch(pattern, echo));
      const observations = new Subject<Observation>();
      // Only `input` and `password` say whether they are certain.
      const holding = new Map<WaitReason, boolean | undefined>();
      let hasEnded = false;
      const conclude = (): void => {
        const reason = REASONS.find((one) => holding.has(one) && (!hasEnded || one === 'timeout'));
        if (reason) emit({ type: 'reason', reason, certain: holding.get(reason) });
      };
      const concludeAfter = (ms: number, reason: WaitReason): void =>
        lifetime.add(
          deadline(ms).subscribe((step) => {
            holding.set(reason, holding.get(reason));
            if (step === 'expired') conclude();
            else emit({ type: 'catch-up' });
          }),
        );
      const afterTurn = (work: () => void): void => lifetime.add(nextTurn$.subscribe(work));
      const concludeEarly = (): void => {
        emit({ type: 'catch-up' });
        afterTurn(conclude);
      };
      const note = (reason: WaitReason, certain?: boolean): void => {
        if (holding.has(reason)) return;
        holding.set(reason, certain);
        concludeAfter(0, reason);
        if (certain && followsInput) afterTurn(concludeEarly);
      };

      concludeAfter(timeoutMs, 'timeout');
      const early = followsInput ? EARLY_PROBES_MS.map((ms) => timer(ms)) : [];
      const cues = new Subject<void>();
      const eager$ = cues.pipe(
        exhaustMap(() => nextTurn$),
        take(followsInput ? MAX_EAGER_PROBES : 0),
      );
      lifetime.add(merge(...early, eager$, interval(PROBE_MS)).subscribe(() => emit({ type: 'probe' })));
      observations.pipe(needs({ awaitsPattern: search !== undefined })).subscribe((all) => {
        const need = all.find(({ reason }) => until.includes(reason));
        if (need) note(need.reason, need.reason === 'fullscreen' ? undefined : need.certain);
      });
      return {
        push(input) {
          if (input.type === 'ended') hasEnded = true;
          else if (input.type === 'observation') observations.next(input.observation);
          else if (search?.finds(input.final, input.open())) note('pattern');
          if (holding.size === 0 && isCue(input)) cues.next();
        },
        end: () => emit({ type: 'reason', reason: 'completed' }),
      };
    }),
    takeWhile((effect) => effect.type !== 'reason', true),
  );
}
