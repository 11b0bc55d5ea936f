/** The size of a cell in pixels. Pictures are drawn in it, and a program that asks is told it. */
export const CELL_WIDTH = 10;
export const CELL_HEIGHT = 19;
