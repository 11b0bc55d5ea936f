import { concat, connect, filter, map, mergeMap, type Observable, type OperatorFunction, of, take } from 'rxjs';
import { checkOptions } from '../../operators/options.js';
import { emulate } from '../../operators/screen/emulate.js';
import { EMULATOR_OPTIONS, type EmulateOptions } from '../../operators/screen/emulate-options.js';
import { stage } from '../../operators/stage.js';
import type { TimedFrame } from '../pictures/animations/film.js';
import { withTimes } from './from-recording.js';
import type { TimedInput } from './timed-input.js';

/** Writes that are closer than this belong to one redraw, unless they go on for longer than the second. */
const SAME_REDRAW_MS = 5;
const LONGEST_REDRAW_MS = 40;

/**
 * The screens of an asciicast or a ttyrec with their times, as fast as they can be read. What a program printed because
 * `Terminal.close()` hung up on it is left out.
 *
 * @example
 * const svg = await toAnimatedSvg(framesOfRecording('demo.cast'));
 */
export function framesOfRecording(path: string, options: EmulateOptions = {}): Observable<TimedFrame> {
  return framesOfTimed(withTimes(path, 'An animation'), checkOptions('framesOfRecording', options, EMULATOR_OPTIONS));
}

export function framesOfTimed(inputs$: Observable<TimedInput>, options: EmulateOptions): Observable<TimedFrame> {
  // This refuses bad options at the call.
  emulate(options);
  return inputs$.pipe(
    connect((rest$) =>
      rest$.pipe(
        take(1),
        mergeMap((first) => framesFrom(first, rest$, options)),
      ),
    ),
  );
}

function framesFrom(first: TimedInput, rest$: Observable<TimedInput>, options: EmulateOptions): Observable<TimedFrame> {
  const { idleLimitMs } = first;
  const theme = options.theme ?? (options.emulator ? undefined : first.theme);
  let atMs = 0;
  return concat(of(first), rest$).pipe(
    filter(({ isAfterClose }) => !isAfterClose),
    withLooks(),
    map((timed) => {
      atMs = timed.seconds * 1000;
      return timed.input;
    }),
    emulate({ scrollback: 0, ...options, ...(theme && { theme }) }),
    filter((event) => event.type === 'frame'),
    map(({ screen }) => ({ screen, atMs, ...(idleLimitMs && { idleLimitMs }) })),
  );
}

/**
 * Adds a request for a frame after each redraw, at the time of its last write.
 *
 * ```
 * seconds    0  0.001    1
 * withLooks  a  b  look  c  look
 * ```
 */
export function withLooks(): OperatorFunction<TimedInput, TimedInput> {
  return stage((emit) => {
    let [first, last] = [Infinity, Infinity];
    return {
      push(timed) {
        const { seconds } = timed;
        const isNewRedraw = (seconds - last) * 1000 >= SAME_REDRAW_MS || (seconds - first) * 1000 >= LONGEST_REDRAW_MS;
        if (isNewRedraw) emit({ seconds: last, input: { type: 'frame' } });
        first = isNewRedraw ? seconds : Math.min(first, seconds);
        last = seconds;
        emit(timed);
      },
      end() {
        if (last < Infinity) emit({ seconds: last, input: { type: 'frame', partial: true } });
      },
    };
  });
}
