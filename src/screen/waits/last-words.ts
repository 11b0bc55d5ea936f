import { of } from 'rxjs';
import type { Size } from '../../../drivers/size.js';
import { screen } from '../../../operators/screen/screen-operator.js';
import { textOf } from '../../../operators/screen/strip.js';
import { shorten } from './shorten.js';

const SWITCH_OF_SCREENS = /\x1b\[\?(?:1049|1047|47)[hl]/g;
const FAILURE = /panic|error|exception|fatal|traceback|assert/i;
const [FIRST_LINES, FAILURE_LINES, LAST_LINES] = [10, 10, 60];
const LONGEST_LINE = 500;

/**
 * What a program wrote that has left its screen. Its output is drawn again on a terminal with no alternate screen, where
 * a switch of screens scrolls everything off, so that the scrollback has it all.
 */
export function lastWords(output: string, { cols, rows }: Size, scrub: (text: string) => string): string {
  const scrollOff = `\x1b[r\x1b[${rows}H${'\n'.repeat(rows)}\x1b[H`;
  let text = '';
  of(Buffer.from(output.replace(SWITCH_OF_SCREENS, scrollOff), 'latin1'))
    .pipe(screen({ cols, rows, scrollback: 10_000 }))
    .subscribe((last) => {
      const above = last.strips(true).slice(0, -rows);
      text = textOf(above.map((strip) => ({ ...strip, row: strip.row.asSeen })));
    });
  const lines = scrub(text)
    .split('\n')
    .filter((line) => line.trim() !== '');
  const between = lines.splice(FIRST_LINES, lines.length - FIRST_LINES - LAST_LINES);
  const failures = between.filter((line) => FAILURE.test(line)).slice(-FAILURE_LINES);
  if (between.length > 0) lines.splice(FIRST_LINES, 0, '…', ...failures.flatMap((line) => [line, '…']));
  const shown = lines.map((line) => `│ ${shorten(line, LONGEST_LINE)}\n`).join('');
  return shown && `What has left the screen:\n${shown}\n`;
}
