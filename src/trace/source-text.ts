import { readFileSync } from 'node:fs';
import type { SourceLine, Step } from '../terminal/step.js';
import { shorten } from './shorten.js';

const MAX_LINE = 200;
const MASK = /••••••/;

/** The lines of a test that its steps came from. */
export class SourceText {
  readonly #files = new Map<string, readonly string[]>();
  readonly #secret = new Set<string>();

  /** A line that typed a password may spell it out, so it is never shown, for any step. */
  notice({ kind, label, source }: Step): void {
    if (source && kind === 'input' && MASK.test(label)) this.#secret.add(`${source.file}:${source.line}`);
  }

  at({ file, line }: SourceLine): string | undefined {
    if (this.#secret.has(`${file}:${line}`)) return undefined;
    const lines = this.#files.get(file) ?? readLines(file);
    this.#files.set(file, lines);
    return lines[line - 1] && shorten(lines[line - 1].trim(), MAX_LINE);
  }
}

function readLines(file: string): string[] {
  try {
    return readFileSync(file.startsWith('file:') ? new URL(file) : file, 'utf8').split('\n');
  } catch {
    // Code from `eval` or a bundle has no file, and the trace is of use without it.
    return [];
  }
}
