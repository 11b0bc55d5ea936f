import type { OperatorFunction } from 'rxjs';
import { messageOf } from '../../drivers/errors.js';
import { checkedSize, parseSize, type Size } from '../../drivers/size.js';
import type { TerminalInput } from '../../operators/guard/messages.js';
import { type Stage, stage } from '../../operators/stage.js';
import { RecordingError } from '../errors.js';

const MAX_LINE_CHARACTERS = 256 * 1024 * 1024;

/** Reads the bytes of an asciicast, version 2 or 3, as terminal input: its size, and then its output and resizes. */
export function parseAsciicast(): OperatorFunction<Uint8Array, TerminalInput> {
  return stage((emit) => new AsciicastParser(emit));
}

/** Whether a file that starts with these bytes is meant as an asciicast, rather than a raw log. */
export function looksLikeAsciicast(start: Uint8Array): boolean {
  return /^\s*\{[^\n\x1b]*"version"\s*:|^\s*\{\s*"version"/.test(decoderFor(start).decode(start));
}

/** Windows PowerShell saves redirected output as UTF-16. Any decoder drops its own BOM. */
function decoderFor([first]: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(first === 0xff ? 'utf-16le' : 'utf-8');
}

class AsciicastParser implements Stage<Uint8Array> {
  private decoder: InstanceType<typeof TextDecoder> | undefined;
  private partial = '';
  private lineNumber = 0;
  private hasHeader = false;
  /** A line that breaks off. That is forgiven if it is the last. */
  private cutOff: RecordingError | undefined;

  constructor(private readonly emit: (input: TerminalInput) => void) {}

  push(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.decoder ??= decoderFor(bytes);
    const lines = this.decoder.decode(bytes, { stream: true }).split('\n');
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop() as string;
    for (const line of lines) this.read(line.trim(), true);
    if (this.partial.length > MAX_LINE_CHARACTERS)
      throw new RecordingError(this.lineNumber + 1, 'it is too long to be an event.');
  }

  end(): void {
    this.read(this.partial.trim(), false);
    if (!this.hasHeader) throw new RecordingError(1, 'there is no header. An asciicast starts with {"version": 2, …}.');
  }

  private read(line: string, isTerminated: boolean): void {
    this.lineNumber++;
    if (line === '' || (this.hasHeader && line.startsWith('#'))) return;
    if (this.cutOff) throw this.cutOff;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      this.cutOff = new RecordingError(this.lineNumber, 'it is not JSON. Mend or remove the line.');
      if (this.hasHeader && line.startsWith('[') && !(isTerminated && line.endsWith('"]'))) return;
      throw this.cutOff;
    }
    const input = this.interpret(value);
    this.hasHeader = true;
    if (input) this.emit(input);
  }

  private interpret(value: unknown): TerminalInput | undefined {
    try {
      return this.hasHeader ? readEvent(value) : { type: 'resize', ...readHeader(value) };
    } catch (error) {
      throw new RecordingError(this.lineNumber, messageOf(error));
    }
  }
}

function readHeader(value: unknown): Size {
  const { version, width, height, term } = (value ?? {}) as Record<string, unknown>;
  if (version !== 2 && version !== 3) {
    throw new Error(
      `the header must have version 2 or 3, but has ${JSON.stringify(version)}. \`asciinema convert\` upgrades version 1.`,
    );
  }
  const { cols, rows } = (version === 2 ? { cols: width, rows: height } : (term ?? {})) as Partial<Size>;
  if (cols === undefined || rows === undefined) {
    throw new Error(`the header lacks ${version === 2 ? 'width and height' : 'term.cols and term.rows'}.`);
  }
  return checkedSize({ cols, rows });
}

function readEvent(value: unknown): TerminalInput | undefined {
  const [time, code, data] = Array.isArray(value) ? value : [];
  const hasData = typeof data === 'string' || (data !== undefined && code !== 'o' && code !== 'r');
  if (typeof time !== 'number' || typeof code !== 'string' || !hasData) {
    throw new Error('an event must be [time, code, data], such as [0.5, "o", "text"].');
  }
  if (code === 'o') return Buffer.from(data);
  return code === 'r' ? { type: 'resize', ...parseSize(data) } : undefined;
}
