import { asyncScheduler, firstValueFrom, lastValueFrom, of, scheduled } from 'rxjs';
import { type Excerpt, headAndTail } from '../../../operators/text/head-and-tail.js';
import { shorten } from '../../../operators/text/shorten.js';
import { jsonLength } from '../workspace/json-length.js';
import type { Passage } from '../workspace/transcript.js';

const LEAST_ROOM = 64;

/** For a command's text. The event loop turns between its pieces. */
export function shortened({ pieces, firstLine }: Passage, room: number): Promise<Excerpt> {
  return lastValueFrom(scheduled(pieces, asyncScheduler).pipe(shorten(room, { firstLine, measure: jsonLength })));
}

/** For a text whose lines have no numbers, such as a screen. */
export async function excerpt(text: string, room: number): Promise<Excerpt> {
  for (let budget = room; ; ) {
    const found = await firstValueFrom(of(text).pipe(headAndTail(Math.max(LEAST_ROOM, budget))));
    const size = jsonLength(found.text);
    if (size <= room || budget <= LEAST_ROOM) return found;
    budget = Math.floor((found.text.length * room) / size) - 1;
  }
}
