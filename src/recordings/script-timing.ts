import { buffer } from 'node:stream/consumers';
import { FileError } from '../../drivers/errors.js';
import { checkedSize } from '../../drivers/size.js';
import { decoderFor } from './asciicast.js';
import { readBytes } from './read-bytes.js';
import { sizeInScriptHeader } from './script-header.js';
import type { TimedInput } from './timed-input.js';

/** A classic line is a delay and a count of bytes. An advanced one starts with Output, Input, Header or Signal. */
const ENTRY = /^(?:([OIHS]) )?(\d+\.\d+) (.+)$/;
const FIRST_LINE = /^[^\n[]*\[COMMAND="[\s\S]*?(?:LINES="-?\d+"|>)\]\n|^.*\n/;

/** Reads a log of `script` by its timing file. */
export async function* readScriptLog(path: string | undefined, timingPath: string): AsyncIterable<TimedInput> {
  const [log, timing] = [await buffer(readBytes(path)), await buffer(readBytes(timingPath))];
  const lines = decoderFor(timing).decode(timing).trimEnd().split(/\r?\n/);
  const logOf = (kind: string): string | undefined => lines.find((line) => line.includes(kind))?.split(kind)[1];
  const hasInput = logOf(' INPUT_LOG ') === logOf(' OUTPUT_LOG ');
  const header = FIRST_LINE.exec(log.toString('latin1', 0, 64 * 1024))?.[0] ?? '';
  const size = sizeInScriptHeader(header);
  let [at, seconds] = [header.length, 0];
  if (size) yield { seconds, input: { type: 'resize', ...size } };
  for (const [index, line] of lines.entries()) {
    const [, kind = 'O', delay, rest] = ENTRY.exec(line) ?? [];
    const length = kind === 'O' || (kind === 'I' && hasInput) ? Number(rest) : 0;
    if (!(Number.isInteger(length) && length >= 0 && at + length <= log.length))
      throw new FileError(`Line ${index + 1} of the timing file does not fit the log. Give the two files of one run.`);
    seconds += Number(delay);
    const [rows, cols] = /^SIGWINCH ROWS=(\d+) COLS=(\d+)/.exec(rest)?.slice(1).map(Number) ?? [];
    if (rows && cols) yield { seconds, input: { type: 'resize', ...checkedSize({ cols, rows }) } };
    if (kind === 'O') yield { seconds, input: log.subarray(at, at + length) };
    at += length;
  }
}
