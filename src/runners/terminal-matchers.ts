import { isDeepStrictEqual } from 'node:util';
import { INITIAL_MODES, type Modes } from '../../operators/model/modes.js';
import { checkOptions } from '../../operators/options.js';
import type { Screen } from '../../operators/screen/screen.js';
import { describeStyle } from '../screen/snapshot.js';
import type { Steps } from '../screen/waits/steps.js';
import { type Claim, retry } from './retry.js';
import { asScreenOwner, asTerminal, checkTextOrPattern, checkWholeNumber, show } from './subject.js';
import type { MatcherContext, MatcherOptions, MatcherResult } from './types.js';

type Cursor = Screen['cursor'];

const CHOICES = { visible: [true, false], shape: ['block', 'underline', 'bar'], blink: [true, false] };

/** A title is no mode, and terminfo's own way to show the cursor again also stops its blinking. */
const MAY_STAY: readonly (keyof Modes)[] = ['title', 'iconTitle', 'cursorBlink'];

export function toHaveCursor(
  this: MatcherContext,
  received: unknown,
  cursor: Partial<Cursor>,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const [, steps, name] = asScreenOwner('toHaveCursor', received);
  checkCursor(cursor);
  const keys = Object.keys(cursor) as (keyof Cursor)[];
  const claim: Claim = {
    call: [name, `toHaveCursor(${show(cursor)})`],
    wanted: ['the cursor', `have ${show(cursor)}`],
    holds: (screen) => keys.every((key) => cursor[key] === undefined || screen.cursor[key] === cursor[key]),
    explain: (screen) => `The cursor has ${show(screen.cursor)}.`,
  };
  return retry(this, steps, claim, options);
}

export function toHaveTitle(
  this: MatcherContext,
  received: unknown,
  title: string | RegExp,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const [, steps, name] = asScreenOwner('toHaveTitle', received);
  checkTextOrPattern('toHaveTitle', title);
  const claim: Claim = {
    call: [name, `toHaveTitle(${show(title)})`],
    wanted: ['the title', `${typeof title === 'string' ? 'be' : 'match'} ${show(title)}`],
    holds: ({ title: own = '' }) => (typeof title === 'string' ? own === title : own.search(title) >= 0),
    explain: ({ title: own }) => (own === undefined ? 'The program has set no title.' : `The title is ${show(own)}.`),
  };
  return retry(this, steps, claim, options);
}

export function toHaveExited(
  this: MatcherContext,
  received: unknown,
  codeOrOptions?: number | MatcherOptions,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const steps = asTerminal('toHaveExited', received);
  const [code, given] = typeof codeOrOptions === 'object' ? [undefined, codeOrOptions] : [codeOrOptions, options];
  if (code !== undefined) checkWholeNumber('toHaveExited', code);
  if (code !== undefined && code > 255) throw new RangeError(`An exit code is at most 255, but got ${code}.`);
  const claim: Claim = {
    call: ['terminal', `toHaveExited(${code ?? ''})`],
    wanted: ['the program', code === undefined ? 'have exited' : `have exited with code ${code}`],
    holds: () => steps.exit !== undefined && (code === undefined || steps.exit.exitCode === code),
    explain: () => (steps.exit ? undefined : 'It is still running.'),
    absence: { isAboutEnd: true },
  };
  return retry(this, steps, claim, given).then((result) => {
    if (result.pass && !this.isNot) {
      steps.ending.isExpected = true;
      steps.ending.expectedCode ??= code;
    }
    return result;
  });
}

export function toHaveRestoredTerminal(
  this: MatcherContext,
  received: unknown,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const steps = asTerminal('toHaveRestoredTerminal', received);
  const claim: Claim = {
    call: ['terminal', 'toHaveRestoredTerminal()'],
    wanted: ['the program', 'have exited and restored the terminal'],
    absence: { isAboutEnd: true },
    holds: (screen) => steps.exit && leftBehind(screen, steps).length === 0,
    explain: (screen) => {
      if (!steps.exit) return 'It is still running.';
      const left = leftBehind(screen, steps);
      return left.length > 0 ? `Not restored:\n  ${left.join('\n  ')}` : undefined;
    },
  };
  return retry(this, steps, claim, options);
}

/** All that differs from a new terminal. */
function leftBehind({ modes, layoutModes, pen, palette, theme }: Screen, { target }: Steps): string[] {
  const names = (Object.keys(modes) as (keyof Modes)[]).filter((name) => !MAY_STAY.includes(name));
  const style = describeStyle(pen);
  return [
    ...names
      .filter((name) => modes[name] !== INITIAL_MODES[name])
      .map((name) => `${name} is ${show(modes[name])}, and was ${show(INITIAL_MODES[name])}`),
    ...Object.keys(layoutModes).flatMap((name) => (layoutModes[name] ? `${name} is in force` : [])),
    ...(style ? [`the next text would be ${style}`] : []),
    ...(isDeepStrictEqual(palette, theme) ? [] : ['the palette has other colours']),
    ...(target.ttyChanges?.() ?? []).map((change) => `in the tty, ${change}`),
  ];
}

/** A value that no cursor has would pass under `.not`, and one that is left undefined would pass without. */
function checkCursor(cursor: Partial<Cursor>): void {
  const given = Object.entries(checkOptions('toHaveCursor', cursor, ['x', 'y', 'visible', 'shape', 'blink']));
  if (given.length === 0) throw new TypeError(`toHaveCursor needs a value, but got ${show(cursor)}.`);
  for (const [key, value] of given) {
    const choices: unknown[] | undefined = CHOICES[key as keyof typeof CHOICES];
    if (!choices) checkWholeNumber(`toHaveCursor's ${key}`, value);
    else if (!choices.includes(value))
      throw new RangeError(`The cursor's ${key} is one of ${choices.join(', ')}, but got ${show(value)}.`);
  }
}
