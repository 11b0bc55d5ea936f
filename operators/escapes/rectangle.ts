import type { ControlSequence } from './control-sequence.js';

/** As DEC's sequences name one: from 1, with both corners inside it. */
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
