import { firstValueFrom, of } from 'rxjs';
import { type Excerpt, headAndTail } from '../../operators/text/head-and-tail.js';

export function excerpt(text: string, room: number): Promise<Excerpt> {
  return firstValueFrom(of(text).pipe(headAndTail(room)));
}
