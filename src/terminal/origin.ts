import { fileURLToPath } from 'node:url';
import { attempt } from '../../drivers/attempt.js';
import type { SourceLine } from './step.js';

/** The stack of whoever has called `method`. A wait fails long after that stack has gone, so it is taken beforehand. */
export function originOf(method: (...args: never[]) => unknown): Error {
  const origin = new Error();
  Error.captureStackTrace(origin, method);
  return origin;
}

/** Puts the caller's line at the top of an error's stack. */
export function blame(error: unknown, origin: Error): void {
  const frames = framesOf(origin);
  if (error instanceof Error && frames.length > 0)
    error.stack = [`${error.name}: ${error.message}`, ...frames].join('\n');
}

export function sourceOf(origin: Error): SourceLine | undefined {
  const [, place, line, column] =
    /^\s*at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/.exec(framesOf(origin)[0] ?? '') ?? [];
  if (!place) return undefined;
  return { file: attempt(() => fileURLToPath(place)) ?? place, line: Number(line), column: Number(column) };
}

function framesOf({ stack = '' }: Error): string[] {
  return stack.split('\n').filter((line) => /^\s+at /.test(line));
}
