import type { OperatorFunction } from 'rxjs';
import { asBuffer } from '../bytes.js';
import type { MarkEvent } from '../commands/marks.js';
import { stage } from '../stage.js';

const LINE_START = ' ${ptyrx+';
/** A whole line in the form of far-lines.ts, with the line feed that comes before some, and the start of one. */
const LINE = /(\r?\n(?= \$\{ptyrx\+(go|end)-))? \$\{ptyrx\+[a-z][^\s}]{0,1000}\}\r*\n/g;
const OPEN_LINE = / \$\{ptyrx\+[^\s}]{0,1000}(\}\r*)?$/;
/** A shorter start may well be the end of a prompt, which must not wait. */
const MIN_HELD = 4;

/**
 * Takes the nonce, and the lines that we send to a far shell, out of what a terminal prints. A terminal echoes those
 * lines whenever something other than our idle shell has it, and a command such as `set` prints the nonce.
 *
 * ```
 * source           -(a ${ptyrx+pi)-(ng}⏎b)-D-|
 * withoutProtocol  -a--------------b-------D-|
 * ```
 *
 * @example
 * bytes$.pipe(marks({ nonce }), withoutProtocol(nonce));
 */
export function withoutProtocol(nonce: string): OperatorFunction<MarkEvent, MarkEvent> {
  const starts = [LINE_START, nonce].map((text) => text.slice(0, MIN_HELD));
  return stage((emit) => {
    let held = '';
    let offset = 0;
    const pass = (text: string, length = text.length): void => {
      held = text.slice(length);
      if (length > 0) emit({ type: 'output', bytes: Buffer.from(text.slice(0, length), 'latin1'), offset });
    };
    return {
      push(event: MarkEvent): void {
        offset = event.offset;
        const bytes = asBuffer(event.bytes);
        if (event.type === 'mark') pass(held);
        if (event.type === 'mark' || (!held && !starts.some((start) => bytes.includes(start)))) emit(event);
        else {
          const text = (held + bytes.toString('latin1')).replace(LINE, '').replaceAll(nonce, '');
          const open = OPEN_LINE.exec(text)?.index ?? text.length;
          pass(text, Math.min(open, startOfPart(text, LINE_START), startOfPart(text, nonce)));
        }
      },
      end: () => pass(held),
    };
  });
}

/** Where `text` ends in the first part of `whole`, or else its length. */
function startOfPart(text: string, whole: string): number {
  const at = text.lastIndexOf(whole.slice(0, MIN_HELD));
  return at >= 0 && whole.startsWith(text.slice(at)) ? at : text.length;
}
