import type { PtyProcess } from '../../drivers/pty/pty-process.js';
import type { Screen } from '../../operators/screen/screen.js';

/** A prompt that reads keys and draws its own stars looks like any other to the tty. Masking too much costs little. */
const ASKS_FOR_SECRET = /pass(word|phrase|code)|secret|\b(pin|token|api key)\b/i;

/** Whether what is typed now may be a password. It is for masking only, and decides no wait. */
export function isAtSecretPrompt({ device }: PtyProcess, screen: Screen | undefined): boolean {
  const { settings } = device;
  if (settings.has('echo')) return false;
  if (settings.has('canonical') || !screen) return true;
  const { y, visible } = screen.cursor;
  // A prompt library that hides the cursor leaves it a row or two below its question.
  const top = visible ? y : Math.max(0, y - 3);
  return ASKS_FOR_SECRET.test(screen.textIn({ x: 0, y: top, width: screen.cols, height: y - top + 1 }));
}
