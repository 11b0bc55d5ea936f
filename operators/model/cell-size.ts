/** In pixels, both in pictures and for a program that asks. */
export const CELL_WIDTH = 10;
export const CELL_HEIGHT = 19;
