import { asyncScheduler, type OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';
import type { Pause } from './pauses.js';

export interface Need {
  readonly reason: 'password' | 'fullscreen' | 'input';
  /** False where it is a guess. */
  readonly certain: boolean;
}

/** What one probe saw of a running command. Its wording is no part of that. */
export interface Observation {
  /** `reading` is waiting for the terminal alone. `listening` is waiting for the terminal among other things. */
  readonly interest: 'reading' | 'listening' | 'none' | 'unknown';
  /** The tty reads lines with echo off. */
  readonly hidesInput: boolean;
  /** When a listener will wake by itself. `Infinity` if it will not. */
  readonly wakesInMs: number;
  /** The cursor is in the middle of a line, or hidden. */
  readonly suggestsPrompt: boolean;
  readonly isFullscreen: boolean;
  /** Whether keys are still on their way to it. */
  readonly isTyping: boolean;
  readonly pause: Pause;
  /** For a shell that can be lost unnoticed, how many signs of life it has given. */
  readonly signs?: number | undefined;
}

export const PROBE_MS = 30;
/** How long a listener must be quiet, where the cursor suggests a prompt and where it does not. */
export const SHORT_QUIET_MS = 250;
export const LONG_QUIET_MS = 3000;
/** Where the processes cannot be seen, there may be a network between. */
const UNSEEN_QUIET_MS = 500;
/** For a timer to fire, and for what it prints to arrive. */
const TICK_MARGIN_MS = 100;
/** A full-screen program that is not seen to block is reported when it has been quiet, or busy, for this long. */
const DRAWN_MS = 150;
const RESTLESS_MS = 240;

/**
 * Decides from a series of probes what a command needs, in the order of reasons. A blocked `read` is certain once it is
 * seen twice in a row. A program that only listens may be a prompt, a spinner or a server: that is a guess (`?`), which
 * is made after a quiet and once for each pause. Where the shell can be lost unnoticed, a need counts only when a sign of
 * life has come after it, since the prompt may be that of another shell.
 *
 * ```
 * source  -busy--reading--reading--(input)--listening- 250ms -listening--
 * needs   -[]----[]-------[input]-----------[]-------- 250ms -[input?]---
 * ```
 *
 * @example
 * interval(PROBE_MS).pipe(map(observe), needs({ awaitsPattern: false }));
 */
export function needs({ awaitsPattern }: { readonly awaitsPattern: boolean }): OperatorFunction<Observation, Need[]> {
  return stage((emit) => {
    let last: Observation | undefined;
    let fullscreenSince = 0;
    let signsAtStart = new Map<Need['reason'], number | undefined>();
    return {
      push(now) {
        const isUndisturbed = now.pause.inputs === last?.pause.inputs && !now.isTyping && !last.isTyping;
        const isSteady = isUndisturbed && now.interest === last?.interest && now.hidesInput === last.hidesInput;
        if (!(isUndisturbed && last?.isFullscreen)) fullscreenSince = asyncScheduler.now();
        last = now;
        const seen: Observation = isSteady ? now : { ...now, interest: 'none' };
        const found = isUndisturbed ? judge(seen, asyncScheduler.now() - fullscreenSince, awaitsPattern) : [];
        signsAtStart = new Map(found.map(({ reason }) => [reason, signsAtStart.get(reason) ?? now.signs]));
        emit(found.filter(({ reason }) => now.signs === undefined || now.signs !== signsAtStart.get(reason)));
      },
    };
  });
}

function judge(seen: Observation, fullscreenMs: number, awaitsPattern: boolean): Need[] {
  const { interest, pause } = seen;
  const certain = interest === 'reading';
  // The last keys may have told a full-screen program to quit. On its way out, vim listens for another 100 ms.
  const drawnMs = interest === 'listening' && pause.inputs === 0 ? PROBE_MS : DRAWN_MS;
  const hasDrawn = certain || pause.quietMs >= drawnMs || fullscreenMs >= RESTLESS_MS;
  // This also holds for sudo, whose processes are closed to us.
  const asksPassword = seen.hidesInput && interest !== 'none';
  const found: Need[] = [];
  if (asksPassword) found.push({ reason: 'password', certain });
  if (seen.isFullscreen && hasDrawn) found.push({ reason: 'fullscreen', certain: true });
  if (certain || (!pause.isGuessed && pause.quietMs >= quietBeforeGuess(seen, awaitsPattern)))
    found.push({ reason: 'input', certain });
  return found;
}

function quietBeforeGuess(seen: Observation, awaitsPattern: boolean): number {
  const { interest, wakesInMs, pause } = seen;
  const suggestsPrompt = seen.suggestsPrompt || seen.isFullscreen;
  if (interest === 'none' || (interest === 'unknown' && (awaitsPattern || !suggestsPrompt))) return Infinity;
  if (!suggestsPrompt) return awaitsPattern ? Infinity : LONG_QUIET_MS;
  if (awaitsPattern) return LONG_QUIET_MS;
  // A slow spinner is given time for its next tick, and a program that has fooled us for longer than it did then.
  const tickMs = wakesInMs < LONG_QUIET_MS ? wakesInMs + TICK_MARGIN_MS : 0;
  const leastMs = interest === 'unknown' ? UNSEEN_QUIET_MS : SHORT_QUIET_MS;
  return Math.min(Math.max(leastMs, tickMs, 1.5 * pause.longestFalseAlarmMs), LONG_QUIET_MS);
}
