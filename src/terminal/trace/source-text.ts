import { readFileSync } from 'node:fs';
import type { SourceLine } from '../../screen/waits/step.js';

/** Gives the lines of a test that its steps came from, and reads each file once. */
export function sourceReader(): (source: SourceLine) => string | undefined {
  const files = new Map<string, readonly string[]>();
  return ({ file, line }) => {
    const lines = files.get(file) ?? readLines(file);
    files.set(file, lines);
    return lines[line - 1]?.trim();
  };
}

function readLines(file: string): string[] {
  try {
    return readFileSync(file, 'utf8').split('\n');
  } catch {
    // Code from `eval` or a bundle has no file, and the trace is of use without it.
    return [];
  }
}
