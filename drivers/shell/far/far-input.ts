import type { InputStep } from '../transport.js';
import { LINE_LENGTH, line, word } from './far-lines.js';

/** The far shell holds a command's input in memory. */
export const MAX_INPUT_BYTES = 256 * 1024 * 1024;

/** A piece cannot be taken back, so it grows only while the link carries one in this time. */
const PIECE_MS = 250;
const FIRST_LINES = 16;
const MAX_LINES = 1024;
const BYTES_PER_LINE = (LINE_LENGTH / 4) * 3;

/**
 * The steps that give far-input.sh a command's input. A line announces each piece, and `head` then reads it. Nothing
 * more is sent until the shell has answered, since both may read ahead.
 */
export function* inputSteps(input: Buffer): Generator<InputStep> {
  // Even an empty input is one piece, which replaces whatever a stopped command has left there.
  for (let number = 1, sentBytes = 0, lines = FIRST_LINES; number === 1 || sentBytes < input.length; number++) {
    let text = '';
    for (let count = 0; count < lines && (count === 0 || sentBytes < input.length); count++) {
      const part = input.subarray(sentBytes, sentBytes + BYTES_PER_LINE);
      text += line(`data=${part.toString('base64')}`);
      sentBytes += part.length;
    }
    const announcedAt = performance.now();
    yield { text: word(`input=${number},${text.length}`) };
    const sentAt = performance.now();
    yield { text, sentBytes };
    // The announcement has shown how much of that time is the round trip.
    const ms = performance.now() - sentAt - (sentAt - announcedAt);
    lines = ms < PIECE_MS ? Math.min(2 * lines, MAX_LINES) : Math.ceil(lines / 2);
  }
}
