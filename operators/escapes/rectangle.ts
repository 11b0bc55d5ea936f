import type { ControlSequence } from './control-sequence.js';

/** DEC's sequences count rows and columns from 1, and both corners are inside the rectangle. */
export type Rectangle = readonly [top: number, left: number, bottom: number, right: number];

/** A side that is left out is at the edge of the screen. */
export function rectangleAt(sequence: ControlSequence, index: number): Rectangle {
  const far = Number.POSITIVE_INFINITY;
  return [
    sequence.get(index, 1),
    sequence.get(index + 1, 1),
    sequence.get(index + 2, far),
    sequence.get(index + 3, far),
  ];
}
