import { PtyrxError } from '../../drivers/errors.js';

/** Where a word stands. Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export const SHELLS = ['bash', 'zsh', 'fish', 'ksh', 'nu', 'osh', 'xonsh', 'pwsh', 'powershell', 'cmd'] as const;
export type TapeShell = (typeof SHELLS)[number];

/** The value of each `Set`, under its name with a small first letter. Lengths are in pixels, and times in milliseconds. */
export interface Settings {
  width: number;
  height: number;
  padding: number;
  fontSize: number;
  fontFamily: string | undefined;
  letterSpacing: number;
  lineHeight: number;
  margin: number;
  /** A colour as `#rrggbb`, or the path of an image. */
  marginFill: string;
  borderRadius: number;
  windowBar: '' | 'Colorful' | 'ColorfulRight' | 'Rings' | 'RingsRight';
  windowBarSize: number;
  typingSpeed: number;
  framerate: number;
  playbackSpeed: number;
  /** In per cent. */
  loopOffset: number;
  waitTimeout: number;
  waitPattern: RegExp;
  cursorBlink: boolean;
  shell: TapeShell;
  /** A theme's name, or the colours of a JSON theme. The empty name is the default theme. */
  theme: string | Record<string, string>;
  columns: number | undefined;
  rows: number | undefined;
  isolate: boolean;
}

/** A step of a tape. Its times are resolved: `@time` if it has one, or else the setting. */
export type Action = { at: Place } & (
  | { type: 'type'; text: string; pauseMs: number }
  | { type: 'press'; key: string; count: number; pauseMs: number }
  /** Negative rows scroll up, and the pause follows each row. */
  | { type: 'scroll'; rows: number; pauseMs: number }
  | { type: 'sleep'; ms: number }
  | { type: 'wait'; scope: 'line' | 'screen'; pattern: RegExp; timeoutMs: number }
  | { type: 'hide' }
  | { type: 'show' }
  | { type: 'screenshot'; path: string }
  | { type: 'copy'; text: string }
  | { type: 'paste' }
  | { type: 'click'; target: string | RegExp; timeoutMs: number }
  | { type: 'resize'; cols: number; rows: number }
  | { type: 'expect'; isNot: boolean; pane?: string | RegExp; row?: number; target: string | RegExp; timeoutMs: number }
  | { type: 'expect-exit'; code: number; timeoutMs: number }
  | { type: 'snapshot'; name: string; masks: (string | RegExp)[]; timeoutMs: number }
);

export interface Tape {
  file: string;
  settings: Settings;
  /** Where each setting that the tape gives has its value, for errors. */
  settingsAt: Partial<Record<keyof Settings, Place>>;
  /** All of them, in the tape's order. */
  outputs: { path: string; at: Place }[];
  requires: { name: string; at: Place }[];
  env: Record<string, string>;
  run?: { command: string; at: Place };
  /** With those of each `Source` in its place. */
  actions: Action[];
  /** The real path of each file that a `Source` read. */
  sources: string[];
  /** What the tape says to no effect, such as a `Set` that comes too late. Each starts with its place. */
  warnings: string[];
}

export function formatPlace({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`;
}

/** A mistake in a tape, or a step of it that failed. */
export class TapeError extends PtyrxError {
  override name = 'TapeError';
  readonly at: Place;

  constructor(at: Place, message: string, options?: ErrorOptions) {
    super(`${formatPlace(at)}: ${message}`, options);
    this.at = at;
  }
}
