import { asyncScheduler, defer, map, NEVER, type OperatorFunction, switchMap, timer } from 'rxjs';

/** What a screen shows in each place that is not blank. */
export type Marks = ReadonlyMap<string, string>;

const MIN_QUIET_MS = 30;
const MAX_QUIET_MS = 400;
/** A place that shows so many new things in one turn changes by itself. */
const RESTLESS_CHANGES = 3;

/**
 * Emits when a key is due: first once the screen has been watched for `watchMs`, and then each time that the last key
 * has had an effect, and the screen has rested. An effect is a new mark, so clearing is none. Nor is anything that
 * ticked or blinked while no key had been pressed. The first rest is long, and each other is twice as long as the last
 * effect took to draw, since a redraw may come in several writes.
 *
 * ```
 * source    a------b---------c--
 * keyTurns  ----x--------x----x-
 * ```
 */
export function keyTurns(watchMs: number): OperatorFunction<Marks, void> {
  return (source) =>
    defer(() => {
      const restless = new Set<string>();
      const blinking = new Set<string>();
      const startedAt = asyncScheduler.now();
      let [hasPressed, quietMs] = [false, watchMs];
      let shown: Marks = new Map();
      /** For each place, what it has newly shown in this turn, and when. */
      const news = new Map<string, { look: string; at: number }[]>();
      let before: Marks | undefined;

      const note = (place: string, look: string): void => {
        const earlier = news.get(place) ?? [];
        const isKnown = before?.get(place) === look || earlier.some((mark) => mark.look === look);
        if (isKnown && !hasPressed) blinking.add(place + look);
        if (isKnown || blinking.has(place + look) || earlier.length === RESTLESS_CHANGES) return;
        news.set(place, [...earlier, { look, at: asyncScheduler.now() }]);
        if (!hasPressed && earlier.length + 1 === RESTLESS_CHANGES) restless.add(place);
      };

      return source.pipe(
        switchMap((marks, index) => {
          before ??= marks;
          for (const [place, look] of marks) if (index > 0 && shown.get(place) !== look) note(place, look);
          shown = marks;
          const times = [...news].flatMap(([place, seen]) => (restless.has(place) ? [] : seen.map(({ at }) => at)));
          if (marks.size === 0 || (hasPressed && times.length === 0)) return NEVER;
          const lastAt = Math.max(startedAt, ...times);
          return timer(Math.max(0, lastAt + quietMs - asyncScheduler.now())).pipe(
            map(() => {
              const drawingMs = hasPressed ? lastAt - Math.min(...times) : Infinity;
              quietMs = Math.min(MAX_QUIET_MS, MIN_QUIET_MS + 2 * drawingMs);
              [hasPressed, before] = [true, marks];
              news.clear();
            }),
          );
        }),
      );
    });
}
