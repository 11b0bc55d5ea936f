import { type OperatorFunction, pipe } from 'rxjs';
import { messageOf } from '../../drivers/errors.js';
import { checkedSize, parseSize, type Size } from '../../drivers/size.js';
import { type Stage, stage } from '../../operators/stage.js';
import type { TerminalInput } from '../../operators/terminal-input.js';
import { RecordingError } from '../errors.js';
import { IndentedJson } from './indented-json.js';
import { CLOSED_MARKER, type Showing, type TimedInput, upTo } from './timed-input.js';

const MAX_LINE_CHARACTERS = 256 * 1024 * 1024;

/** An event that shows nothing has no input, but its time counts. */
type Event = readonly [time: number, input?: TerminalInput | typeof CLOSED_MARKER];

/**
 * Reads the bytes of an asciicast, version 1, 2 or 3, as terminal input: its size, and then its output and resizes, up to
 * and including those at `untilSeconds`.
 */
export function parseAsciicast(untilSeconds = Infinity): OperatorFunction<Uint8Array, TerminalInput> {
  return pipe(parseAsciicastWithTimes(), upTo(untilSeconds));
}

export function parseAsciicastWithTimes(): OperatorFunction<Uint8Array, TimedInput> {
  return stage((emit) => new AsciicastParser(emit));
}

/** Whether a file that starts with these bytes is meant as an asciicast, rather than a raw log. */
export function looksLikeAsciicast(start: Uint8Array): boolean {
  const text = decoderFor(start).decode(start).trimStart();
  if (!text.startsWith('{')) return false;
  // A log may start with JSON too, even with a version. So only the first value counts, and only with a terminal's keys.
  const json = new IndentedJson();
  const lines = text.split('\n');
  const first = lines.slice(0, lines.findIndex((line) => json.add(line) !== undefined) + 1 || undefined).join('\n');
  const hasFrames = /"stdout"\s*:\s*\[\s*\[\s*[\d.eE+-]+\s*,\s*"/.test(first);
  return hasFrames || (/"version"\s*:\s*"?\d"?\s*[,}]/.test(first) && /"(width|cols)"\s*:/.test(first));
}

/** Windows PowerShell saves redirected output as UTF-16. Any decoder drops its own BOM. */
export function decoderFor([first]: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(first === 0xff ? 'utf-16le' : 'utf-8');
}

class AsciicastParser implements Stage<Uint8Array> {
  private decoder: InstanceType<typeof TextDecoder> | undefined;
  private partial = '';
  private lineNumber = 0;
  private hasHeader = false;
  /** Dropped once the header has turned out to be one line, so that a line that breaks off is noticed. */
  private indented: IndentedJson | undefined = new IndentedJson();
  /** A line that breaks off. That is forgiven if it is the last. */
  private cutOff: RecordingError | undefined;
  /** Version 2 counts from the start, and the others from the event before. */
  private hasIntervals = false;
  private showing: Showing = {};
  private seconds = 0;
  private isAfterClose = false;

  constructor(private readonly emit: (timed: TimedInput) => void) {}

  push(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.decoder ??= decoderFor(bytes);
    const lines = this.decoder.decode(bytes, { stream: true }).split('\n');
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop() as string;
    for (const line of lines) this.read(line.trim(), true);
    if (this.partial.length + (this.indented?.length ?? 0) > MAX_LINE_CHARACTERS)
      throw new RecordingError(this.lineNumber + 1, 'it is too long to be an event.');
  }

  end(): void {
    this.read(this.partial.trim(), false);
    if (!this.hasHeader && this.indented?.isOpen)
      throw new RecordingError(this.lineNumber, 'it breaks off inside the header. Mend the file.');
    if (!this.hasHeader) throw new RecordingError(1, 'there is no header. An asciicast starts with {"version": 2, …}.');
  }

  private read(line: string, isTerminated: boolean): void {
    this.lineNumber++;
    if (line === '' || (this.hasHeader && line.startsWith('#'))) return;
    if (this.cutOff) throw this.cutOff;
    const wasOpen = this.indented?.isOpen;
    const json = this.indented ? this.indented.add(line) : line;
    if (json === undefined) return;
    if (!this.hasHeader && !wasOpen) this.indented = undefined;
    let value: unknown;
    try {
      value = JSON.parse(json);
    } catch {
      this.cutOff = new RecordingError(this.lineNumber, 'it is not JSON. Mend or remove the line.');
      if (this.hasHeader && line.startsWith('[') && !(isTerminated && /"[\s,]*\],?$/.test(line))) return;
      throw this.cutOff;
    }
    const inputs = this.interpret(value);
    if (!this.hasHeader) this.hasIntervals = (value as { version: number }).version !== 2;
    if (!this.hasHeader) this.showing = readShowing(value as Record<string, unknown>);
    this.hasHeader = true;
    for (const [time, input] of inputs) {
      this.seconds = Math.max(this.seconds, this.hasIntervals ? this.seconds + time : time);
      if (input === CLOSED_MARKER) this.isAfterClose = true;
      else if (input) this.emit({ seconds: this.seconds, input, isAfterClose: this.isAfterClose, ...this.showing });
    }
  }

  private interpret(value: unknown): Event[] {
    try {
      return this.hasHeader ? readEvent(value) : readHeader(value);
    } catch (error) {
      throw new RecordingError(this.lineNumber, messageOf(error));
    }
  }
}

function readHeader(value: unknown): Event[] {
  const { version, width, height, term, stdout = [] } = (value ?? {}) as Record<string, unknown>;
  if (version !== 1 && version !== 2 && version !== 3)
    throw new Error(`the header must have version 1, 2 or 3, but has ${JSON.stringify(version)}.`);
  const { cols, rows } = (version === 3 ? (term ?? {}) : { cols: width, rows: height }) as Partial<Size>;
  if (cols === undefined || rows === undefined)
    throw new Error(`the header lacks ${version === 3 ? 'term.cols and term.rows' : 'width and height'}.`);
  // That is what a recorder writes when it has no terminal, as in CI.
  const size: Event[] = cols === 0 && rows === 0 ? [] : [[0, { type: 'resize', ...checkedSize({ cols, rows }) }]];
  if (version !== 1) return size;
  if (!Array.isArray(stdout) || !stdout.every((frame) => typeof frame?.[1] === 'string'))
    throw new Error('stdout must be a list of [delay, text], such as [[0.5, "text"]].');
  return [...size, ...stdout.map(([delay, text]): Event => [Number(delay) || 0, Buffer.from(text)])];
}

/** A value that cannot be used is left out, since the recording can be read without it. */
function readShowing({ term, idle_time_limit: idle, ...header }: Record<string, unknown>): Showing {
  const { fg, bg, palette } = ((term as typeof header)?.theme ?? header.theme ?? {}) as typeof header;
  const colors = [fg, bg, ...String(palette).split(':').slice(0, 256)].map(String);
  const [foreground, background, ...given] = colors;
  const indexed = given.length === 8 ? [...given, ...given] : given;
  return {
    theme: colors.every((color) => /^#[\da-f]{6}$/i.test(color)) ? { foreground, background, indexed } : undefined,
    idleLimitMs: typeof idle === 'number' && idle > 0 ? idle * 1000 : undefined,
  };
}

function readEvent(value: unknown): Event[] {
  const [time, code, data] = Array.isArray(value) ? value : [];
  const hasData = typeof data === 'string' || (data !== undefined && code !== 'o' && code !== 'r');
  if (typeof time !== 'number' || typeof code !== 'string' || !hasData) {
    throw new Error('an event must be [time, code, data], such as [0.5, "o", "text"].');
  }
  if (code === 'o') return [[time, Buffer.from(data)]];
  if (code === 'm' && data === CLOSED_MARKER) return [[time, CLOSED_MARKER]];
  return code === 'r' && data !== '0x0' ? [[time, { type: 'resize', ...parseSize(data) }]] : [[time]];
}
