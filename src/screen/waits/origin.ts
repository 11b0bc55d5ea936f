import { fileURLToPath } from 'node:url';
import { attempt } from '../../../drivers/attempt.js';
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

/** The first place in the stack that is the test's own, and not Node's or a package's. */
export function sourceOf(origin: Pick<Error, 'stack'>): SourceLine | undefined {
  const frames = framesOf(origin).filter((frame) => /:\d+:\d+\)?$/.test(frame));
  const own = frames.find((frame) => !/[\\/]node_modules[\\/]|[ (]node:/.test(frame)) ?? frames[0] ?? '';
  const [, place, line, column] = /^\s*at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/.exec(own) ?? [];
  if (!place) return undefined;
  return { file: attempt(() => fileURLToPath(place)) ?? place, line: Number(line), column: Number(column) };
}

function framesOf({ stack = '' }: Pick<Error, 'stack'>): string[] {
  return stack.split('\n').filter((line) => /^\s+at /.test(line));
}
