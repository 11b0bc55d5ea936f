import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installPackages, WORK } from './calls/work.js';
import { heading, row } from './measure.js';

/** How many calls an agent needs for each kind of work. A row over its allowance fails, and shows what each call gave. */
export async function calls() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ptyrx-calls-')));
  try {
    installPackages(scratch);
    heading('Calls', 'Work', 'Calls', 'Allowed');
    for (const [title, measure] of Object.entries(WORK)) {
      const { replies, allowed, skipped } = await measure(mkdtempSync(join(scratch, 'work-')));
      if (skipped) row(title, `Not run: ${skipped}`, '');
      else if (replies.length <= allowed) row(title, replies.length, allowed);
      else {
        row(title, `${replies.length} (over)`, allowed);
        console.error(replies);
        process.exitCode = 1;
      }
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
