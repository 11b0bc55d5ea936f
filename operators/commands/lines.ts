import { asyncScheduler, defer, type OperatorFunction, type Subscription, tap } from 'rxjs';
import { stage } from '../stage.js';
import { checkDuration } from '../time/check-duration.js';
import { UnreadOutput } from './unread-output.js';

const INTERVAL_MS = 100;
/** So much is emitted without waiting for the interval or for the end of a line, to bound the memory. */
const MAX_BATCH_BYTES = 32 * 1024 * 1024;

/**
 * Decodes output into batches of whole lines, line ends included: the first at once, then at most one per interval,
 * and whatever is left at the end. Nothing is dropped.
 *
 * ```
 * source  -(a\n)-(b\n)-(c\nd)------------|
 * lines   -(a\n)--------------(b\nc\n)---(d|)
 * ```
 *
 * @example
 * fromPty('make').pipe(lines()).subscribe((text) => process.stdout.write(text));
 */
export function lines(intervalMs = INTERVAL_MS): OperatorFunction<Uint8Array, string> {
  checkDuration('intervalMs', intervalMs);
  return (source) =>
    defer(() => {
      const unread = new UnreadOutput(Infinity);
      return source.pipe(
        tap((bytes) => unread.append(bytes)),
        linesOf(unread, intervalMs),
      );
    });
}

/** `lines`, for output that is appended to `unread` elsewhere. Each value of the source says that there may be more. */
export function linesOf(unread: UnreadOutput, intervalMs = INTERVAL_MS): OperatorFunction<unknown, string> {
  return stage((emit, lifetime) => {
    let pause: Subscription | undefined;
    lifetime.add(() => pause?.unsubscribe());
    const emitLines = (): void => {
      pause = unread.hasLine ? asyncScheduler.schedule(emitLines, intervalMs) : undefined;
      if (pause) emit(unread.takeLines());
    };
    return {
      push() {
        if (!pause) emitLines();
        if (unread.length > MAX_BATCH_BYTES) emit(unread.takeLines() || unread.takeCharacters());
      },
      end() {
        if (unread.length > 0) emit(unread.takeAll());
      },
    };
  });
}
