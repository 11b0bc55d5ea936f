import { map, merge, type Observable } from 'rxjs';
import type { PtyExit } from '../../../drivers/pty/pty-process.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { MOMENT_MS, type Sighting, staysAbsent } from '../../../operators/time/stays-absent.js';
import type { ScreenView } from '../live-screen.js';
import { type Drawing, isBlank } from './drawing.js';
import type { Ending } from './ending.js';
import { type Explain, endedFirst, type Grace } from './wait-for-screen.js';

/** Makes a wait one for something not to be there, which needs evidence. */
export interface Absence {
  /** Why this screen cannot show that it is not there. */
  doubtOn?(screen: Screen): string | undefined;
  /** It is about how the program ends, so it needs no drawing, and only a crash speaks against it. */
  readonly isAboutEnd?: boolean;
}

/** What is known of the program. */
interface Run {
  readonly exit: PtyExit | undefined;
  readonly ending: Ending;
  readonly screen: ScreenView;
  readonly target: { readonly drawing?: Drawing; readonly ended$: Observable<PtyExit | undefined> };
}

/** Why the way in which the program has ended leaves its screen without evidence, if it does. */
export function doubtOfEnd({ exit, ending, target }: Run): string | undefined {
  if (!exit || ending.isExpected) return undefined;
  const remedy = 'If it was meant to end, wait for that first, with waitForExit() or toHaveExited().';
  if (exit.exitCode !== 0) return `The screen of a program that has failed proves no absence. ${remedy}`;
  return target.drawing?.wasFullScreen ? `Its full screen has ended with it. ${remedy}` : undefined;
}

/** Emits once `read` has held for a moment on a program that has drawn, or holds after an end that is in order. */
export function readAbsence<T>(
  run: Run,
  absence: Absence,
  wanted: string,
  read: (screen: Screen) => T,
  explain?: Explain,
): Grace & { proven$: Observable<T>; explain: Explain } {
  const { drawing, ended$ } = run.target;
  const doubtOn = (screen: Screen): string | undefined => {
    if (absence.isAboutEnd) return run.exit && run.ending.isCrash(run.exit) ? doubtOfEnd(run) : undefined;
    const hasDrawn = !drawing || drawing.hasDrawn || run.ending.isExpected;
    return doubtOfEnd(run) ?? (hasDrawn ? absence.doubtOn?.(screen) : 'The program has drawn nothing.');
  };
  let result: T;
  let sighting: Sighting = 'unknown';
  const sight = (screen: Screen): Sighting => {
    result = read(screen);
    if (!result) return 'present';
    if (doubtOn(screen)) return 'unknown';
    // A program that is dying leaves its full screen first, and may take a while over its last words.
    const isLeaving = drawing?.wasFullScreen && !screen.modes.alternateScreen;
    return !absence.isAboutEnd && (isLeaving || isBlank(screen)) ? 'doubtful' : 'absent';
  };
  const why = (screen: Screen): string | undefined => (read(screen) ? doubtOn(screen) : explain?.(screen));
  const atEnd = (exit: PtyExit | undefined): void => {
    const last = run.screen.look({ partial: true });
    if (!(sight(last) in MOMENT_MS)) throw endedFirst(wanted, exit, last, why);
  };
  const live$ = run.screen.screens$.pipe(
    map((screen) => (sighting = sight(screen))),
    staysAbsent(() => {
      run.screen.catchUp();
      run.screen.look({ partial: false });
    }),
  );
  const proven$: Observable<T> = merge(live$, ended$.pipe(map(atEnd))).pipe(map(() => result));
  return { proven$, explain: why, graceMs: () => MOMENT_MS[sighting] };
}
