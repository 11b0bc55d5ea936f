import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../drivers/errors.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { Terminal } from '../terminal/terminal.js';
import { type Action, type Place, TapeError } from './tape.js';

/** What one run of a tape remembers between its actions. It starts empty. */
export interface Context {
  /** The tape's own clipboard. */
  copied?: string;
  /** How far the view is scrolled back. */
  rowsBack?: number;
}

/** Gives any failure of the work the tape's line. */
export async function atPlace<T>(at: Place, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw cause instanceof TapeError ? cause : new TapeError(at, messageOf(cause), { cause });
  }
}

/** Does an action with no pause between its keys. Those that only assert, or only concern the film, do nothing here. */
export function perform(terminal: Terminal, action: Action, context: Context): Promise<unknown> {
  // As in any terminal, a key brings the view back to the bottom.
  if (['type', 'press', 'paste', 'click'].includes(action.type)) context.rowsBack = 0;
  return atPlace(action.at, (): unknown => {
    switch (action.type) {
      case 'type':
        return action.text && terminal.type(action.text);
      case 'press':
        return action.count > 0 && terminal.press(...Array<string>(action.count).fill(action.key));
      case 'copy':
        return Object.assign(context, { copied: action.text });
      case 'paste':
        return context.copied && terminal.type(context.copied);
      case 'scroll': {
        const rowsBack = Math.min((context.rowsBack ?? 0) - action.rows, terminal.screen.scrollback.length);
        return Object.assign(context, { rowsBack: Math.max(0, rowsBack) });
      }
      case 'sleep':
        return sleep(action.ms);
      case 'wait': {
        const { scope, pattern, timeoutMs } = action;
        const textOf = (screen: Screen): string =>
          scope === 'line' ? screen.text().split('\n')[screen.cursor.y] : screen.scrolledBack(context.rowsBack).text();
        const description = `${pattern} on ${scope === 'line' ? "the cursor's line" : 'the screen'}`;
        return terminal.waitFor((screen) => textOf(screen).search(pattern) >= 0, { description, timeoutMs });
      }
      case 'click':
        return terminal.getByText(action.target).click({ timeoutMs: action.timeoutMs });
      case 'resize':
        return terminal.resize(action.cols, action.rows);
      default:
        return undefined;
    }
  });
}
