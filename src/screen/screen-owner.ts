import { concat, EMPTY, map, merge, NEVER } from 'rxjs';
import { checkOptions } from '../../operators/options.js';
import type { TextMatch } from '../../operators/screen/find-text.js';
import type { Screen } from '../../operators/screen/screen.js';
import { settled } from '../../operators/time/settled.js';
import { Locatable } from './locators/locator.js';
import { show } from './locators/query.js';
import { type MaskOptions, masked } from './mask.js';
import { SNAPSHOT_OPTIONS, type SnapshotOptions, snapshotOf } from './snapshot.js';
import { type Method, type Steps, stepOf, stepsOf } from './waits/steps.js';
import { describe, type ScreenWaitOptions, WAIT_OPTIONS } from './waits/wait-for-screen.js';

export interface IdleOptions extends ScreenWaitOptions, MaskOptions {
  /** How long the screen must stay the same. The default is 100. */
  readonly quietMs?: number;
}

export const IDLE_OPTIONS = ['quietMs', 'mask', ...WAIT_OPTIONS] as const;

/** What a `Terminal` and a `Shell` have in common: a screen to look at, and to wait for. */
export abstract class ScreenOwner extends Locatable {
  abstract get screen(): Screen;

  snapshot(options: SnapshotOptions = {}): string {
    return snapshotOf(this.screen, checkOptions('snapshot', options, SNAPSHOT_OPTIONS), {
      secrets: stepsOf(this).secrets,
    });
  }

  /** Resolves with the first match of `getByText(target)`. */
  waitForText(target: string | RegExp, options?: ScreenWaitOptions): Promise<TextMatch> {
    return this.wait(this.waitForText, show(target), () =>
      firstMatch(this, target, checkOptions('waitForText', options, WAIT_OPTIONS)),
    );
  }

  /** Resolves once the program has drawn, and the text has stayed away for a moment. */
  waitForNoText(target: string | RegExp, options?: ScreenWaitOptions): Promise<Screen> {
    return this.wait(this.waitForNoText, show(target), (steps) => {
      const locator = this.getByText(target);
      return steps.read({
        ...checkOptions('waitForNoText', options, WAIT_OPTIONS),
        wanted: `${describe(target)} to go`,
        absence: locator.absence,
        read: (screen) => locator.matchesOn(screen).length === 0 && screen,
      });
    });
  }

  /** Resolves with the first screen for which `predicate` is truthy. An empty list is not. */
  waitFor(
    predicate: (screen: Screen) => unknown,
    options: ScreenWaitOptions & { readonly description?: string } = {},
  ): Promise<Screen> {
    const wanted = options.description ?? `a screen for which ${predicate}`;
    const read = (screen: Screen): Screen | undefined => {
      const holds = predicate(screen);
      if (holds instanceof Promise)
        throw new TypeError('The predicate gave a promise, which is always truthy. Make it synchronous.');
      return (Array.isArray(holds) ? holds.length > 0 : holds) ? screen : undefined;
    };
    return this.wait(this.waitFor, options.description ?? String(predicate), (steps) =>
      steps.read({ ...checkOptions('waitFor', options, ['description', ...WAIT_OPTIONS]), wanted, read }),
    );
  }

  /** Resolves when the screen has not changed for `quietMs` (100 by default), or the program has exited. */
  waitForIdle(options?: IdleOptions): Promise<Screen> {
    return this.wait(this.waitForIdle, '', (steps) =>
      idleScreen(steps, checkOptions('waitForIdle', options, IDLE_OPTIONS)),
    );
  }

  private wait<T>(method: Method, args: string, work: (steps: Steps) => Promise<T>): Promise<T> {
    const steps = stepsOf(this);
    return steps.step(stepOf('wait', method, args), () => work(steps));
  }
}

export function firstMatch(owner: Locatable, target: string | RegExp, options: ScreenWaitOptions): Promise<TextMatch> {
  const locator = owner.getByText(target);
  return stepsOf(owner).read({
    ...options,
    wanted: describe(target),
    read: (screen) => locator.matchesOn(screen).at(0),
    explain: (screen) => locator.explainOn(screen),
  });
}

export function idleScreen(steps: Steps, { quietMs = 100, mask, timeoutMs, signal }: IdleOptions): Promise<Screen> {
  const { started$ = EMPTY, ended$ } = steps.target;
  const same = (one: Screen, other: Screen): boolean => masked(one, mask).looksLike(masked(other, mask));
  const idle$ = concat(started$, steps.screen.screens$, NEVER).pipe(settled(quietMs, same));
  const final$ = ended$.pipe(map(() => steps.screen.look({ partial: false })));
  return steps.within(merge(idle$, final$), {
    timeoutMs,
    signal,
    wanted: `the screen to stay the same for ${quietMs} ms`,
    explain: () => 'If a part of it never rests, such as a clock, name that in `mask`.',
  });
}
