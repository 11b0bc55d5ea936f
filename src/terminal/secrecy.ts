import type { PtyProcess } from '../../drivers/pty/pty-process.js';
import type { Screen } from '../../operators/screen/screen.js';
import { NAMES_A_SECRET } from '../../operators/shell/readiness.js';

/** A row of a dialog with nothing in it but a field that is empty or has stars. */
const BLANK_FIELD = /^[^\p{L}\p{N}]*[│┃║][^\p{L}\p{N}]*$/u;

/** Whether what is typed now may be a password. It is for masking only, and decides no wait. */
export function isAtSecretPrompt({ device }: PtyProcess, screen: Screen | undefined): boolean {
  const { settings } = device;
  if (settings.has('echo')) return false;
  if (settings.has('canonical') || !screen) return true;
  // To the tty, a prompt that reads keys and draws its own stars looks like any other, so its words decide.
  const { y, visible } = screen.cursor;
  // A prompt library that hides the cursor leaves it a row or two below its question.
  let top = visible ? y : Math.max(0, y - 3);
  // A dialog has its question above the field.
  while (top > 0 && BLANK_FIELD.test(rowsOf(screen, top, top))) top--;
  return NAMES_A_SECRET.test(rowsOf(screen, top, y));
}

function rowsOf(screen: Screen, top: number, bottom: number): string {
  return screen.textIn({ x: 0, y: top, width: screen.cols, height: bottom - top + 1 });
}
