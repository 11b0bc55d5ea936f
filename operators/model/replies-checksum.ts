import type { Area } from './surface.js';

/** DECRQCRA in DEC's form: the sum of the characters, negated, in 16 bits. `textAt` gives a space for an empty cell. */
export function reportChecksum(id: number, area: Area, textAt: (x: number, y: number) => string): string {
  let sum = 0;
  for (let y = area.top; y < area.bottom; y++) {
    for (let x = area.left; x < area.right; x++)
      for (const character of textAt(x, y)) sum += character.codePointAt(0) as number;
  }
  return `\x1bP${id}!~${(-sum & 0xffff).toString(16).toUpperCase().padStart(4, '0')}\x1b\\`;
}
