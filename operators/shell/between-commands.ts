import type { OperatorFunction } from 'rxjs';
import { asBuffer } from '../bytes.js';
import { stage } from '../stage.js';

/** Who is writing, as far as the shell's script can tell. A background job may write at any moment. */
export type Writer =
  /** Hooks, jobs and loggers. */
  | 'others'
  | 'prompt'
  /** A line editor, which draws in several writes that no mark can part from a job's. */
  | 'editor';

export interface Interlude {
  readonly writer: Writer;
  readonly bytes: Uint8Array;
}

const MAX_HELD_CHARACTERS = 64 * 1024;
/** fish 4 marks its prompt itself. */
const MARKED_PROMPT = /\x1b\]133;A.*?\x1b\]133;B[^\x07\x1b]*(?:\x07|\x1b\\)/gs;
/**
 * A return, or any sequence but a colour. An editor ends each write with one, and has one before each line feed.
 * fish 4 also writes the two bytes that open a sequence by themselves.
 */
const EDITORS_LAST =
  /^.*(?:\r|\x1b(?:[=>]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\[(?:[<-?][ -?]*m|[ -?]+[@-ln-~]|[A-K]|(?![ -?m]))))/s;
const COLOURS = /\x1b(?:\(B|\[[\d:;]*m)/g;

/**
 * Leaves the prompt, and what a line editor draws, out of what is printed between two commands. Among an editor's
 * writes, only whole lines can be told for somebody else's.
 *
 * ```
 * writer           others  prompt  editor          others
 * source           -a------($)-----(ESC[K b⏎ ls)---c-|
 * betweenCommands  -a--------------(b⏎)------------c-|
 * ```
 *
 * @example
 * interludes$.pipe(betweenCommands(), plainText());
 */
export function betweenCommands(): OperatorFunction<Interlude, Uint8Array> {
  return stage((emit) => {
    let held = '';
    return {
      push({ writer, bytes }: Interlude): void {
        if (writer !== 'editor') held = '';
        if (writer === 'others' && bytes.length > 0) emit(bytes);
        if (writer !== 'editor') return;
        const text = (held + asBuffer(bytes).toString('latin1')).replace(MARKED_PROMPT, '\r');
        const prompt = text.indexOf('\x1b]133;A');
        const end = text.lastIndexOf('\n', prompt < 0 ? Infinity : prompt) + 1;
        held = text.slice(end).slice(-MAX_HELD_CHARACTERS);
        const lines = text.slice(0, end).split('\n').slice(0, -1).map(foreignPartOf).join('');
        if (lines !== '') emit(Buffer.from(lines, 'latin1'));
      },
    };
  });
}

function foreignPartOf(line: string): string {
  const content = line.endsWith('\r') ? line.slice(0, -1) : line;
  const rest = content.replace(EDITORS_LAST, '');
  return rest !== content && rest.replace(COLOURS, '') === '' ? '' : `${rest}\r\n`;
}
