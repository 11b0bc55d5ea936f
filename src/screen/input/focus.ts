import type { Modes } from '../../../operators/model/modes.js';

/** What a terminal sends when its window gains or loses the focus. That is nothing unless the program has asked for it. */
export function encodeFocus(isFocused: boolean, modes: Modes): string {
  if (!modes.focusEvents) return '';
  return isFocused ? '\x1b[I' : '\x1b[O';
}
