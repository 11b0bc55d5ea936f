import type { TextMatch } from '../../operators/screen/find-text.js';
import type { Screen } from '../../operators/screen/screen.js';
import { WaitError } from '../errors.js';
import { encodeMouse, type MouseAction, type MouseOptions } from '../input/mouse.js';
import { nearMiss } from './near-miss.js';
import { originOf } from './origin.js';
import { checkQuery, describeMatch, describeQuery, matchesOf, type TextQuery } from './text-query.js';
import type { ScreenWaitOptions } from './wait-for-screen.js';
import { register, type Watcher } from './watcher.js';

export interface LocatorWaitOptions extends ScreenWaitOptions {
  /** The default is `visible`. */
  readonly state?: 'visible' | 'hidden';
}

const MAX_LISTED = 10;

/** A way to find a text. It holds no position: each use looks at the screen afresh, and again whenever that changes. */
export class Locator {
  readonly #query: TextQuery;
  readonly #watcher: Watcher;

  /** @internal */
  constructor(query: TextQuery, watcher: Watcher) {
    checkQuery(query);
    this.#query = query;
    this.#watcher = watcher;
    register(this, watcher);
  }

  /** How many matches there are now. It does not wait. */
  async count(): Promise<number> {
    this.#watcher.screen.catchUp();
    return this.matchesOn(this.#watcher.screen.look({ partial: false })).length;
  }

  /** Resolves with the first match once there is one, or for `hidden` with nothing once there is none. */
  async waitFor({ state = 'visible', ...options }: LocatorWaitOptions = {}): Promise<TextMatch | undefined> {
    if (state !== 'visible' && state !== 'hidden')
      throw new RangeError(`state must be visible or hidden, but got ${state}.`);
    const { match } = await this.#watcher.until({
      ...options,
      origin: originOf(this.waitFor),
      label: `${this}.waitFor(${state === 'hidden' ? '{ state: "hidden" }' : ''})`,
      wanted: state === 'hidden' ? `${this} to go` : String(this),
      read: (screen) => {
        const [match] = this.matchesOn(screen);
        return (match === undefined) === (state === 'hidden') && { match };
      },
      explain: (screen) => this.explainOn(screen),
    });
    return match;
  }

  /** Waits for exactly one match, and for the program to ask for the mouse. Then clicks on the first cell. */
  click(options: MouseOptions & ScreenWaitOptions = {}): Promise<void> {
    return this.#act('click', ['press', 'release'], options, originOf(this.click));
  }

  hover(options: ScreenWaitOptions = {}): Promise<void> {
    return this.#act('hover', ['move'], options, originOf(this.hover));
  }

  matchesOn(screen: Screen): TextMatch[] {
    return matchesOf(this.#query, screen);
  }

  /** @internal */
  explainOn(screen: Screen): string | undefined {
    return nearMiss(this.#query, screen);
  }

  toString(): string {
    return describeQuery(this.#query);
  }

  #act(
    verb: string,
    actions: readonly MouseAction[],
    options: MouseOptions & ScreenWaitOptions,
    origin: Error,
  ): Promise<void> {
    const watcher = this.#watcher;
    const obstacleOn = ({ modes }: Screen, { y }: TextMatch): string | undefined => {
      if (y < 0) return 'It has scrolled off the screen, where the mouse cannot reach it.';
      if (modes.mouse === 'off') return 'It is there, but the program has not asked for the mouse. Use keys instead.';
      if (verb !== 'hover' || modes.mouse === 'movement') return undefined;
      return "It is there, but the program has not asked for the mouse's movement (mode 1003).";
    };
    return watcher.step({ kind: 'input', label: `${this}.${verb}()`, origin }, async () => {
      const point = await watcher.read({
        ...options,
        wanted: `${this}, to ${verb} on it`,
        read: (screen) => {
          const match = this.#onlyMatchOn(screen, verb);
          return match && !obstacleOn(screen, match) && match;
        },
        explain: (screen) => {
          const [match] = this.matchesOn(screen);
          return match ? obstacleOn(screen, match) : this.explainOn(screen);
        },
      });
      await watcher.sendChecked(actions.map((action) => (modes) => encodeMouse(action, point, options, modes)));
    });
  }

  #onlyMatchOn(screen: Screen, verb: string): TextMatch | undefined {
    const matches = this.matchesOn(screen);
    if (matches.length < 2) return matches[0];
    const listed = matches.slice(0, MAX_LISTED).map((match, nth) => `\n  nth ${nth}: ${describeMatch(match)}`);
    const message = `Cannot ${verb} on ${this}, which has ${matches.length} matches. Pick one by style, region or nth.`;
    throw new WaitError('AMBIGUOUS', message + listed.join(''), screen);
  }
}
