import { defer, filter, map, type OperatorFunction } from 'rxjs';
import { LONG_QUIET_MS, type Need, needs, type Observation, SHORT_QUIET_MS } from './needs.js';

export interface Glance extends Observation {
  /** The text of the cursor's row. */
  readonly row: string;
}

export type Readiness = 'ready' | 'password' | 'fullscreen';

/** The words of a prompt for a secret. Nothing is typed there unasked, and what a test types there is masked. */
export const NAMES_A_SECRET = /pass(word|phrase|code)|secret|\b(pin|token|api key)\b/i;
const ENDS_AS_A_QUESTION = /[:：]\s*$/;
const ENDS_AS_A_PROMPT = /[$#%>❯]\s*$/;

/**
 * Says whether a line may be typed at a running command, once that is clear. Behind ssh, or in a program that draws
 * stars, the tty does not show that a password is being asked for. So here, and only to hold back, the wording counts.
 *
 * ```
 * source     -busy--reading--reading--|
 * readiness  ----------------ready----|
 * ```
 *
 * @example
 * interval(PROBE_MS).pipe(map(glance), readiness(), first());
 */
export function readiness(): OperatorFunction<Glance, Readiness> {
  return (glances$) =>
    defer(() => {
      let latest: Glance;
      return glances$.pipe(
        map((glance) => {
          latest = glance;
          // It does not matter here that a wait has made this guess before.
          return { ...glance, pause: { ...glance.pause, isGuessed: false } };
        }),
        needs({ awaitsPattern: false }),
        map((found) => judge(found, latest)),
        filter((verdict) => verdict !== undefined),
      );
    });
}

function judge([need]: readonly Need[], seen: Glance): Readiness | undefined {
  const { interest, pause, row } = seen;
  // One that has only just read its password may not have switched the echo on yet.
  if (need?.reason === 'password') return need.certain || pause.quietMs >= SHORT_QUIET_MS ? 'password' : undefined;
  if (need?.reason === 'fullscreen') return 'fullscreen';
  const isWaiting = need !== undefined || (interest === 'unknown' && pause.quietMs >= LONG_QUIET_MS);
  if (!isWaiting || seen.isFullscreen || seen.hidesInput || seen.isTyping) return undefined;
  const asks = NAMES_A_SECRET.test(row) || (interest !== 'reading' && ENDS_AS_A_QUESTION.test(row));
  return asks && !ENDS_AS_A_PROMPT.test(row) ? 'password' : 'ready';
}
