import { inspect, types } from 'node:util';
import { Locator } from '../screen/locators/locator.js';
import { checkTarget } from '../screen/locators/query.js';
import { type Steps, stepsOf } from '../screen/waits/steps.js';
import { Shell } from '../shell/shell.js';
import { Terminal } from '../terminal/terminal.js';

export function asLocator(matcher: string, received: unknown): [Locator, Steps] {
  if (received instanceof Locator) return [received, stepsOf(received)];
  throw wrongSubject(matcher, 'a locator, such as terminal.getByText("Save")', received);
}

export function asTerminal(matcher: string, received: unknown): Steps {
  if (received instanceof Terminal) return stepsOf(received);
  throw wrongSubject(matcher, 'a Terminal', received);
}

/** Also gives the name that labels use for it. */
export function asScreenOwner(
  matcher: string,
  received: unknown,
  wanted = 'a Shell or a Terminal',
): [Terminal | Shell, Steps, name: string] {
  if (received instanceof Terminal) return [received, stepsOf(received), 'terminal'];
  if (received instanceof Shell) return [received, stepsOf(received), 'shell'];
  throw wrongSubject(matcher, wanted, received);
}

export function checkTextOrPattern(matcher: string, given: unknown): void {
  if (typeof given !== 'string' && !types.isRegExp(given))
    throw new TypeError(`${matcher} needs a string or a RegExp, but got ${show(given)}.`);
  checkTarget(given);
}

export function checkWholeNumber(matcher: string, given: unknown): void {
  if (Number.isInteger(given) && (given as number) >= 0) return;
  throw new TypeError(`${matcher} needs a whole number from 0 up, but got ${show(given)}.`);
}

export function show(value: unknown): string {
  return typeof value === 'string' ? JSON.stringify(value) : inspect(value, { depth: 0, breakLength: Infinity });
}

function wrongSubject(matcher: string, wanted: string, received: unknown): TypeError {
  const isPromise = typeof (received as PromiseLike<unknown> | undefined)?.then === 'function';
  const got = isPromise ? 'a promise. Await it first' : inspect(received, { depth: -1, maxStringLength: 40 });
  return new TypeError(`${matcher} needs ${wanted}, but got ${got}.`);
}
