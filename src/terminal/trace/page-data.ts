// What a trace's page is given. The viewer imports these types too, so this file imports nothing.

/** The runs of a row follow each other without gaps. Blanks at the row's end take columns, and have no text. */
export type DrawnRun = readonly [columns: number, text: string, color: string, background?: string, classes?: string];

/** What the page needs to draw a screen. Unlike a `Screen`, it holds no scrollback. */
export interface PictureOf<Row> {
  readonly cols: number;
  readonly backdrop: string;
  readonly cursorRow: number;
  /** A block cursor is in the colours of its cell instead. */
  readonly thinCursor: { x: number; y: number; shape: string; color: string } | undefined;
  readonly rows: readonly Row[];
}

export interface FrameOf<Row> {
  /** Since the launch. */
  readonly atMs: number;
  readonly picture: PictureOf<Row> | undefined;
}

export interface PageStep<Row> {
  /** Its place among all steps, from 1, also when some are dropped. */
  readonly number: number;
  readonly kind: 'input' | 'wait' | 'end';
  readonly label: string;
  readonly source?: { readonly file: string; readonly line: number };
  readonly code?: string;
  readonly startMs: number;
  readonly endMs?: number;
  readonly before: FrameOf<Row>;
  readonly after: FrameOf<Row>;
  readonly failure?: string;
}

export interface PageData<Row> {
  readonly test: string | undefined;
  readonly program: string;
  /** How the program ended, if it did so before the test. */
  readonly exit: string | undefined;
  /** The last is the test's end. */
  readonly steps: readonly PageStep<Row>[];
  /** The number of the step that the page opens on. Without a test's error, that is the last one that failed. */
  readonly failed: number | undefined;
  readonly frames: readonly FrameOf<Row>[];
  readonly dropped: { readonly steps: number; readonly frames: number };
}
