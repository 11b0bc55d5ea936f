import type { TextMatch } from '../../operators/screen/find-text.js';
import type { Cell } from '../../operators/screen/row.js';
import type { Screen } from '../../operators/screen/screen.js';
import { type Style, unpackStyle } from '../../operators/screen/style.js';
import { Locator } from '../terminal/locator.js';
import { cellsOf, describeMatch, hasStyle, type StyleQuery } from '../terminal/text-query.js';
import { type Claim, retry } from './retry.js';
import { asLocator, asTerminal, checkKeys, checkWholeNumber, show } from './subject.js';
import type { MatcherContext, MatcherOptions, MatcherResult } from './types.js';

const LISTED_MATCHES = 10;

export function toBeVisible(this: MatcherContext, received: unknown, options?: MatcherOptions): Promise<MatcherResult> {
  const [locator, watcher] = asLocator('toBeVisible', received);
  const claim: Claim = {
    call: [String(locator), 'toBeVisible()'],
    wanted: [String(locator), 'be visible'],
    holds: (screen) => locator.matchesOn(screen).length > 0,
    explain: (screen) => describeMatches(locator, screen),
  };
  return retry(this, watcher, claim, options);
}

export function toHaveCount(
  this: MatcherContext,
  received: unknown,
  count: number,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const [locator, watcher] = asLocator('toHaveCount', received);
  checkWholeNumber('toHaveCount', count);
  const claim: Claim = {
    call: [String(locator), `toHaveCount(${count})`],
    wanted: [String(locator), `have ${matchCount(count)}`],
    holds: (screen) => locator.matchesOn(screen).length === count,
    explain: (screen) => describeMatches(locator, screen),
  };
  return retry(this, watcher, claim, options);
}

export function toHaveStyle(
  this: MatcherContext,
  received: unknown,
  style: StyleQuery,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const [locator, watcher] = asLocator('toHaveStyle', received);
  checkKeys('toHaveStyle', style, Object.keys(unpackStyle([0, 0, 0])));
  const oddCell = (match: TextMatch, screen: Screen): Cell | undefined =>
    cellsOf(match, screen).find((cell) => !hasStyle(cell, style));
  const claim: Claim = {
    call: [String(locator), `toHaveStyle(${show(style)})`],
    wanted: [String(locator), `have the style ${show(style)}`],
    ...aboutOnlyMatch(
      locator,
      (match, screen) => !oddCell(match, screen),
      (match, screen) => {
        const cell = oddCell(match, screen) ?? match.style;
        return `It has ${show(Object.fromEntries(Object.keys(style).map((key) => [key, cell[key as keyof Style]])))}.`;
      },
    ),
  };
  return retry(this, watcher, claim, options);
}

export function toContainText(
  this: MatcherContext,
  received: unknown,
  target: string | RegExp,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  if (typeof target !== 'string' && Object.prototype.toString.call(target) !== '[object RegExp]')
    throw new TypeError(`toContainText needs a string or a RegExp, but got ${show(target)}.`);
  const [call, predicate] = [`toContainText(${show(target)})`, `contain ${show(target)}`];
  if (received instanceof Locator) {
    const [locator, watcher] = asLocator('toContainText', received);
    const about = aboutOnlyMatch(
      locator,
      ({ text }) => (typeof target === 'string' ? text.includes(target) : text.search(target) >= 0),
      ({ text }) => `Its text is ${show(text)}.`,
    );
    const name = String(locator);
    return retry(this, watcher, { call: [name, call], wanted: [name, predicate], ...about }, options);
  }
  const [terminal, watcher] = asTerminal('toContainText', received, 'a Terminal or a locator');
  const locator = terminal.getByText(target);
  const claim: Claim = {
    call: ['terminal', call],
    wanted: ['the screen', predicate],
    holds: (screen) => locator.matchesOn(screen).length > 0,
    explain: (screen) => describeMatches(locator, screen),
  };
  return retry(this, watcher, claim, options);
}

/** With no match or several there is nothing to judge, so that `.not` cannot pass on a misspelt text. */
function aboutOnlyMatch(
  locator: Locator,
  holds: (match: TextMatch, screen: Screen) => boolean,
  explain: (match: TextMatch, screen: Screen) => string,
): Pick<Claim, 'holds' | 'explain'> {
  return {
    holds: (screen) => {
      const matches = locator.matchesOn(screen);
      return matches.length === 1 ? holds(matches[0], screen) : undefined;
    },
    explain: (screen) => {
      const matches = locator.matchesOn(screen);
      if (matches.length === 1) return explain(matches[0], screen);
      const remedy = matches.length > 1 ? '\nPick one by style, region or nth.' : '';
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
