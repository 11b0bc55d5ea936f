import type { Screen } from '../../operators/screen/screen.js';
import { type Claim, retry } from './retry.js';
import { asTerminal, checkKeys, checkWholeNumber, show } from './subject.js';
import type { MatcherContext, MatcherOptions, MatcherResult } from './types.js';

type Cursor = Screen['cursor'];

export function toHaveCursor(
  this: MatcherContext,
  received: unknown,
  cursor: Partial<Cursor>,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const [, watcher] = asTerminal('toHaveCursor', received);
  checkKeys('toHaveCursor', cursor, ['x', 'y', 'visible', 'shape', 'blink']);
  const keys = Object.keys(cursor) as (keyof Cursor)[];
  const claim: Claim = {
    call: ['terminal', `toHaveCursor(${show(cursor)})`],
    wanted: ['the cursor', `have ${show(cursor)}`],
    holds: (screen) => keys.every((key) => cursor[key] === undefined || screen.cursor[key] === cursor[key]),
    explain: (screen) => `The cursor has ${show(screen.cursor)}.`,
  };
  return retry(this, watcher, claim, options);
}

export function toHaveExited(
  this: MatcherContext,
  received: unknown,
  codeOrOptions?: number | MatcherOptions,
  options?: MatcherOptions,
): Promise<MatcherResult> {
  const [, watcher] = asTerminal('toHaveExited', received);
  const [code, given] = typeof codeOrOptions === 'object' ? [undefined, codeOrOptions] : [codeOrOptions, options];
  if (code !== undefined) checkWholeNumber('toHaveExited', code);
  const claim: Claim = {
    call: ['terminal', `toHaveExited(${code ?? ''})`],
    wanted: ['the program', code === undefined ? 'have exited' : `have exited with code ${code}`],
    holds: () => watcher.exit !== undefined && (code === undefined || watcher.exit.exitCode === code),
    explain: () => (watcher.exit ? undefined : 'It is still running.'),
  };
  return retry(this, watcher, claim, given);
}
