/** What a run needs to know of the stage after it, as of all that has been passed on. */
export interface Downstream {
  readonly cols: number;
  readonly rows: number;
  /** Whether text that came now would be drawn as itself, and a line feed would scroll the whole screen. */
  readonly scrollsPlainly: boolean;
  /** Whether, besides, text would simply replace what is in the cells. */
  readonly overwritesPlainly: boolean;
  push(bytes: Uint8Array): void;
}
