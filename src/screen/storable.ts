import type { Screen } from '../../operators/screen/screen.js';
import type { Steps } from './waits/steps.js';
import { describeExit } from './waits/wait-for-screen.js';

/** Why this screen must not become a stored snapshot, if so. Later runs would match it, and pass on nothing. */
export function whyNotStorable(screen: Screen, { exit, ending }: Pick<Steps, 'exit' | 'ending'>): string | undefined {
  if (exit && ending.hasFailed(exit)) {
    const remedy = ending.isCrash(exit) ? '' : ' If that is right, expect the exit before the snapshot.';
    return `The program ${describeExit(exit)}.${remedy}`;
  }
  const isBlank = screen.strips().every(({ row }) => row.asSeen.text.trim() === '');
  return isBlank ? 'The screen is blank. Wait for a text that the program draws.' : undefined;
}
