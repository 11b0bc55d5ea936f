import { types } from 'node:util';
import type { Cell } from '../../operators/screen/row.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { Style } from '../../operators/screen/style.js';
import { toGlobalPattern } from '../../operators/text/pattern.js';
import { Locator } from '../screen/locators/locator.js';
import { cellsOf, describeMatch, type Place } from '../screen/locators/place.js';
import { checkedStyle, checkReported, hasStyle, type StyleQuery } from '../screen/locators/style-query.js';
import { textsIn } from '../screen/locators/texts.js';
import { stepsOf } from '../screen/waits/steps.js';
import { type Claim, retry } from './retry.js';
import { asLocator, asScreenOwner, checkTextOrPattern, checkWholeNumber, show } from './subject.js';
import type { MatcherContext, MatcherOptions, MatcherResult } from './types.js';

const LISTED_MATCHES = 10;

export function toBeVisible(this: MatcherContext, received: unknown, options?: MatcherOptions): Promise<MatcherResult> {
  const [locator, steps] = asLocator('toBeVisible', received);
  const claim: Claim = {
    call: [String(locator), 'toBeVisible()'],
    wanted: [String(locator), 'be visible'],
    ...aboutCount(locator, (found) => found > 0),
  };
  return retry(this, steps, claim, options);
}

export function toBeHidden(this: MatcherContext, received: unknown, options?: MatcherOptions): Promise<MatcherResult> {
  const [locator, steps] = asLocator('toBeHidden', received);
  const claim: Claim = {
    call: [String(locator), 'toBeHidden()'],
    wanted: [String(locator), 'be hidden'],
    ...aboutCount(locator, (found) => found === 0),
  };
  return retry(this, steps, claim, options);
}

export function toHaveCount(
  this: MatcherContext,
  received: unknown,
  count: number,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const [locator, steps] = asLocator('toHaveCount', received);
  checkWholeNumber('toHaveCount', count);
  const claim: Claim = {
    call: [String(locator), `toHaveCount(${count})`],
    wanted: [String(locator), `have ${matchCount(count)}`],
    ...aboutCount(locator, (found) => found === count),
  };
  return retry(this, steps, claim, options);
}

export function toHaveStyle(
  this: MatcherContext,
  received: unknown,
  given: StyleQuery,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const [locator, steps] = asLocator('toHaveStyle', received);
  const style = checkedStyle(given);
  if (Object.keys(style).length === 0) throw new TypeError('toHaveStyle needs a style, such as { bold: true }.');
  checkReported(style, steps.screen.look({ partial: false }));
  const oddCell = (place: Place): Cell | undefined => cellsOf(place).find((cell) => !hasStyle(cell, style));
  const claim: Claim = {
    call: [String(locator), `toHaveStyle(${show(style)})`],
    wanted: [String(locator), `have the style ${show(style)}`],
    ...aboutOnlyMatch(
      locator,
      (place) => !oddCell(place),
      (place) => {
        const cell = oddCell(place) ?? place.match.style;
        return `It has ${show(Object.fromEntries(Object.keys(style).map((key) => [key, cell[key as keyof Style]])))}.`;
      },
      style.hidden !== undefined,
    ),
  };
  return retry(this, steps, claim, options);
}

export function toContainText(
  this: MatcherContext,
  received: unknown,
  target: string | RegExp,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  checkTextOrPattern('toContainText', target);
  const [call, predicate] = [`toContainText(${show(target)})`, `contain ${show(target)}`];
  if (received instanceof Locator) {
    const about = aboutOnlyMatch(
      received,
      (place) => contains(place.match.text, target) || (!!place.pane && textsIn(place, target, {}).length > 0),
      ({ match }) => `Its text is ${show(match.text)}.`,
    );
    const name = String(received);
    const { absence } = received.getByText(target);
    return retry(
      this,
      stepsOf(received),
      { call: [name, call], wanted: [name, predicate], absence, ...about },
      options,
    );
  }
  const [owner, steps, name] = asScreenOwner('toContainText', received, 'a Shell, a Terminal or a locator');
  const about = aboutCount(owner.getByText(target), (found) => found > 0);
  return retry(this, steps, { call: [name, call], wanted: ['the screen', predicate], ...about }, options);
}

export function toHaveText(
  this: MatcherContext,
  received: unknown,
  expected: string | RegExp | readonly (string | RegExp)[],
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const [locator, steps] = asLocator('toHaveText', received);
  const lines = typeof expected === 'string' ? expected.trim().split('\n') : [expected].flat();
  const written = lines.filter((line) => typeof line !== 'string' || line.trim() !== '');
  if (written.length === 0) throw new RangeError('toHaveText needs a text, but it is empty. For a blank, use /^$/.');
  for (const line of written) checkTextOrPattern('toHaveText', line);
  const hasText = ({ match }: Place): boolean => {
    const own = types.isRegExp(expected) ? [match.text] : match.text.split('\n');
    return own.length === lines.length && own.every((line, index) => isText(line, lines[index]));
  };
  const shown = Array.isArray(expected) ? `[${expected.map(show).join(', ')}]` : show(expected);
  const claim: Claim = {
    call: [String(locator), `toHaveText(${shown})`],
    wanted: [String(locator), `have the text ${shown}`],
    ...aboutOnlyMatch(locator, hasText, ({ match }) => `Its text is ${show(match.text)}.`),
  };
  return retry(this, steps, claim, options);
}

/** Compares as a person does, who sees neither the blanks around a text, nor how a space or an accent is encoded. */
function isText(own: string, expected: string | RegExp): boolean {
  const plain = (text: string): string => text.normalize().replaceAll('\u00a0', ' ').trim();
  if (typeof expected === 'string') return plain(own) === plain(expected);
  return own.search(expected) >= 0 || plain(own).search(expected) >= 0;
}

/** A match of no characters shows nothing. */
function contains(text: string, target: string | RegExp): boolean {
  return [...text.matchAll(toGlobalPattern(target))].some(([found]) => found !== '');
}

/** If the pane or row that the locator looks in is missing, there is nothing to judge. */
function aboutCount(locator: Locator, holds: (count: number) => boolean): Omit<Claim, 'call' | 'wanted'> {
  return {
    isNegative: holds(0),
    absence: locator.absence,
    holds: (screen) => {
      const places = locator.placesOn(screen);
      return places && holds(places.length);
    },
    explain: (screen) => describeMatches(locator, screen),
  };
}

/** With no match or several there is nothing to judge, so that `.not` cannot pass on a misspelt text. */
function aboutOnlyMatch(
  locator: Locator,
  holds: (place: Place) => boolean,
  explain: (place: Place) => string,
  reveals = false,
): Pick<Claim, 'holds' | 'explain'> {
  return {
    holds: (screen) => {
      const places = locator.placesOn(screen, reveals) ?? [];
      return places.length === 1 ? holds(places[0]) : undefined;
    },
    explain: (screen) => {
      const places = locator.placesOn(screen, reveals) ?? [];
      if (places.length === 1) return explain(places[0]);
      const remedy = places.length > 1 ? '\nPick one by style, region or nth.' : '';
      return describeMatches(locator, screen) + remedy;
    },
  };
}

function describeMatches(locator: Locator, screen: Screen): string {
  const matches = locator.matchesOn(screen);
  if (matches.length === 0) return locator.explainOn(screen) ?? 'It has no match.';
  const places = matches.slice(0, LISTED_MATCHES).map((match) => `\n  ${describeMatch(match)}`);
  return `Found ${matchCount(matches.length)}:${places.join('')}`;
}

function matchCount(count: number): string {
  return `${count} ${count === 1 ? 'match' : 'matches'}`;
}
