import { PtyrxError } from '../../drivers/errors.js';
import { toHaveExited } from '../runners/terminal-matchers.js';
import { toContainText } from '../runners/text-matchers.js';
import type { MatcherResult } from '../runners/types.js';
import type { Terminal } from '../terminal/terminal.js';
import type { Action } from './tape.js';

type Expect = Extract<Action, { type: 'expect' | 'expect-exit' }>;

/** Waits until an `Expect` holds, by the rules of the matchers. */
export async function expectation(terminal: Terminal, action: Expect): Promise<void> {
  const { timeoutMs } = action;
  if (action.type === 'expect-exit') return insist(await toHaveExited.call({}, terminal, action.code, { timeoutMs }));
  const { isNot, pane, row, target } = action;
  const area = pane === undefined ? terminal : terminal.getPane(pane);
  const subject = row === undefined ? area : area.getRow(row);
  insist(await toContainText.call({ isNot }, subject, target, { timeoutMs }), isNot);
}

/** Throws a matcher's failure, without the JavaScript call that heads it and with its advice in a tape's words. */
export function insist({ pass, message }: MatcherResult, isNot = false): void {
  if (pass !== isNot) return;
  const reason = message().replace(/^.*\n\n/, '');
  throw new PtyrxError(reason.replace('waitForExit() or toHaveExited()', 'Expect exit'));
}
