import { join } from 'node:path';
import { Terminal } from 'ptyrx';
import { scratchFolder } from './system.js';

/** The path of the trace of these steps. */
export async function traceOf(t, [file, ...args], steps, options = {}) {
  const trace = join(scratchFolder(t), 'trace.html');
  const terminal = await Terminal.launch(file, args, { trace, timeoutMs: 60_000, ...options });
  try {
    await steps(terminal);
  } finally {
    await terminal.close();
  }
  return trace;
}

export const openStep = (page, text) => page.locator('.step', { hasText: text }).first().click();
export const textOnScreen = async (page) => (await page.textContent('#screen')).trimEnd();
