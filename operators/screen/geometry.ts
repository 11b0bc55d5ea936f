export interface Size {
  readonly cols: number;
  readonly rows: number;
}

export interface Position {
  readonly x: number;
  readonly y: number;
}

export interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}
