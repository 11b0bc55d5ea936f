import { types } from 'node:util';
import { checkOptions } from '../../../operators/options.js';
import type { TextMatch } from '../../../operators/screen/find-text.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { WaitError } from '../../errors.js';
import { encodeMouse, MOUSE_OPTIONS, type MouseAction, type MouseOptions } from '../input/mouse.js';
import { SNAPSHOT_OPTIONS, type SnapshotOptions, snapshotOf } from '../snapshot.js';
import { type Absence, doubtOfEnd } from '../waits/absence.js';
import { originOf } from '../waits/origin.js';
import { register, type Steps, stepsOf } from '../waits/steps.js';
import { type ScreenWaitOptions, WAIT_OPTIONS } from '../waits/wait-for-screen.js';
import { doubtOf } from './doubt.js';
import { nearMiss } from './near-miss.js';
import { describeMatch, type Place } from './place.js';
import { describeQuery, type LocatorOptions, type PaneOptions, type Query, toQuery } from './query.js';
import { resolve } from './resolve.js';
import type { StyleQuery } from './style-query.js';

export interface LocatorWaitOptions extends ScreenWaitOptions {
  /** The default is `visible`. */
  readonly state?: 'visible' | 'hidden';
}

const MAX_LISTED = 10;

const queries = new WeakMap<object, Query>();

/** What makes locators: a `Terminal`, a `Shell`, and a locator, within whose matches the new one looks. */
export abstract class Locatable {
  /** A text or a pattern. In a pane it also matches across the pane's own wrapping. */
  getByText(target: string | RegExp, options: LocatorOptions = {}): Locator {
    return this.chain({ method: 'getByText', target }, options);
  }

  /** The runs of text that have this style. Blanks between styled words do not end a run. */
  getByStyle(style: StyleQuery, options: Omit<LocatorOptions, 'style' | 'exact' | 'ignoreCase'> = {}): Locator {
    return this.chain({ method: 'getByStyle', target: style }, options);
  }

  /**
   * The inside of the box that has this title in its border. With `has`, the smallest area between lines, or the
   * screen's edge, around that text or that locator's match.
   */
  getPane(title: string | RegExp | { readonly has: string | RegExp | Locator }, options: PaneOptions = {}): Locator {
    if (typeof title !== 'object' || title === null || types.isRegExp(title))
      return this.chain({ method: 'getPane', target: title }, options);
    const { has } = checkOptions("getPane's first argument", title, ['has']);
    return this.chain({ method: 'getPaneThatHas', target: has instanceof Locator ? queryOf(has) : has }, options);
  }

  /** The row that has this text, this locator's match or this number, within its pane. The first is 0, and the last -1. */
  getRow(target: string | RegExp | Locator | number, options: LocatorOptions = {}): Locator {
    if (typeof target === 'number') return this.chain({ method: 'getRowAt', target }, options);
    return this.chain({ method: 'getRow', target: target instanceof Locator ? queryOf(target) : target }, options);
  }

  /** @internal */
  protected chain(subject: Parameters<typeof toQuery>[0], options: LocatorOptions): Locator {
    return new Locator(toQuery(subject, options, queries.get(this)), stepsOf(this));
  }
}

/** A way to find something. It holds no position: each use looks at the screen afresh, and again whenever that changes. */
export class Locator extends Locatable {
  /** @internal */
  constructor(query: Query, steps: Steps) {
    super();
    queries.set(this, query);
    register(this, steps);
  }

  /** The lines around a pane. Its text has the titles too, but its style is that of the lines alone. */
  getBorder(): Locator {
    return this.chain({ method: 'getBorder' }, {});
  }

  /** How many matches there are now. It does not wait, and it rejects if the pane or row that it looks in is missing. */
  async count(): Promise<number> {
    stepsOf(this).screen.catchUp();
    const screen = stepsOf(this).screen.look({ partial: false });
    const places = this.placesOn(screen);
    const doubt = places?.length === 0 && doubtOfEnd(stepsOf(this));
    if (doubt) throw stepsOf(this).worded(new WaitError('EXITED', `Cannot count ${this}. ${doubt}`, screen));
    if (places) return places.length;
    throw new WaitError('MISSING', `Cannot count ${this}. ${this.explainOn(screen)}`, screen);
  }

  /** Waits for exactly one match, and gives its text. */
  async text(options: ScreenWaitOptions = {}): Promise<string> {
    const wait = checkOptions('text', options, WAIT_OPTIONS);
    return (await this.readOnly('text', wait, originOf(this.text))).place.match.text;
  }

  /** Waits for exactly one match, and gives a snapshot of that part of the screen. */
  async snapshot(options: SnapshotOptions & ScreenWaitOptions = {}): Promise<string> {
    checkOptions('snapshot', options, [...SNAPSHOT_OPTIONS, ...WAIT_OPTIONS]);
    const { screen, place } = await this.readOnly('snapshot', options, originOf(this.snapshot));
    return snapshotOf(screen, options, { place, secrets: stepsOf(this).secrets });
  }

  /** Resolves with the first match once there is one, or for `hidden` with nothing once there is none. */
  async waitFor(given: LocatorWaitOptions = {}): Promise<TextMatch | undefined> {
    const { state = 'visible', ...options } = checkOptions('waitFor', given, ['state', ...WAIT_OPTIONS]);
    if (state !== 'visible' && state !== 'hidden')
      throw new RangeError(`state must be visible or hidden, but got ${state}.`);
    const { match } = await stepsOf(this).until({
      ...options,
      origin: originOf(this.waitFor),
      label: `${this}.waitFor(${state === 'hidden' ? '{ state: "hidden" }' : ''})`,
      wanted: state === 'hidden' ? `${this} to go` : String(this),
      absence: state === 'hidden' ? this.absence : undefined,
      read: (screen) => {
        const places = this.placesOn(screen);
        return places && (places.length === 0) === (state === 'hidden') && { match: places[0]?.match };
      },
      explain: (screen) => this.explainOn(screen),
    });
    return match;
  }

  /** Waits for exactly one match, and for the program to ask for the mouse. Then clicks on the first cell. */
  click(options: MouseOptions & ScreenWaitOptions = {}): Promise<void> {
    return this.act('click', ['press', 'release'], options, originOf(this.click));
  }

  dblclick(options: MouseOptions & ScreenWaitOptions = {}): Promise<void> {
    return this.act('dblclick', ['press', 'release', 'press', 'release'], options, originOf(this.dblclick));
  }

  hover(options: ScreenWaitOptions = {}): Promise<void> {
    return this.act('hover', ['move'], options, originOf(this.hover));
  }

  matchesOn(screen: Screen): TextMatch[] {
    return this.placesOn(screen)?.map(({ match }) => match) ?? [];
  }

  /** @internal Undefined if what it looks in is missing. */
  placesOn(screen: Screen, reveals = false): Place[] | undefined {
    return resolve(queryOf(this), screen, reveals);
  }

  /** @internal Throws if there are several. `doing` follows "Cannot". */
  onlyPlaceOn(screen: Screen, doing: string): Place | undefined {
    const places = this.placesOn(screen) ?? [];
    if (places.length < 2) return places[0];
    const listed = places.slice(0, MAX_LISTED).map(({ match }, nth) => `\n  nth ${nth}: ${describeMatch(match)}`);
    const message = `Cannot ${doing} ${this}, which has ${places.length} matches. Pick one by style, region or nth.`;
    throw new WaitError('AMBIGUOUS', message + listed.join(''), screen);
  }

  /** @internal Makes a wait one for it to have no match. */
  get absence(): Absence {
    return { doubtOn: (screen) => doubtOf(queryOf(this), screen) };
  }

  /** @internal */
  explainOn(screen: Screen): string | undefined {
    return nearMiss(queryOf(this), screen);
  }

  override toString(): string {
    return describeQuery(queryOf(this));
  }

  private readOnly(what: string, options: ScreenWaitOptions, origin: Error): Promise<{ screen: Screen; place: Place }> {
    return stepsOf(this).until({
      ...options,
      origin,
      label: `${this}.${what}()`,
      wanted: `${this}, to take its ${what}`,
      read: (screen) => {
        const place = this.onlyPlaceOn(screen, `take the ${what} of`);
        return place && { screen, place };
      },
      explain: (screen) => this.explainOn(screen),
    });
  }

  private act(
    verb: string,
    actions: readonly MouseAction[],
    options: MouseOptions & ScreenWaitOptions,
    origin: Error,
  ): Promise<void> {
    const steps = stepsOf(this);
    const obstacleOn = ({ modes }: Screen, { y }: TextMatch): string | undefined => {
      if (y < 0) return 'It has scrolled off the screen, where the mouse cannot reach it.';
      if (modes.mouse === 'off') return 'It is there, but the program has not asked for the mouse. Use keys instead.';
      if (verb !== 'hover' || modes.mouse === 'movement') return undefined;
      return "It is there, but the program has not asked for the mouse's movement (mode 1003).";
    };
    return steps.step({ kind: 'input', label: `${this}.${verb}()`, origin }, async ({ sendChecked }) => {
      checkOptions(verb, options, verb === 'hover' ? WAIT_OPTIONS : [...MOUSE_OPTIONS, ...WAIT_OPTIONS]);
      const point = await steps.read({
        ...options,
        wanted: `${this}, to ${verb} on it`,
        read: (screen) => {
          const match = this.onlyPlaceOn(screen, `${verb} on`)?.match;
          return match && !obstacleOn(screen, match) && match;
        },
        explain: (screen) => {
          const [match] = this.matchesOn(screen);
          return match ? obstacleOn(screen, match) : this.explainOn(screen);
        },
      });
      await sendChecked(actions.map((action) => (modes) => encodeMouse(action, point, options, modes)));
    });
  }
}

function queryOf(locator: Locator): Query {
  return queries.get(locator) as Query;
}
