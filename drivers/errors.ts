import { types } from 'node:util';

/** The base of every error of ours, apart from `RangeError` and `TypeError` for bad arguments. */
export class PtyrxError extends Error {
  override readonly name: string = 'PtyrxError';
}

export type SpawnErrorCode =
  'PROGRAM_NOT_FOUND' | 'PROGRAM_NOT_EXECUTABLE' | 'BAD_CWD' | 'NO_RESOURCES' | 'UNSUPPORTED';

/** A program could not be started on a pty. */
export class SpawnError extends PtyrxError {
  override readonly name = 'SpawnError';

  constructor(
    readonly code: SpawnErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The terminal emulator that was asked for cannot be used. */
export class EngineError extends PtyrxError {
  override readonly name = 'EngineError';
}

/** A file or folder that we need cannot be read or written. */
export class FileError extends PtyrxError {
  override readonly name = 'FileError';
}

/** For a file of ptyrx itself, or of a package that it needs. */
export function cannotLoad(part: string, cause: unknown): FileError {
  const reason = messageOf(cause).split('\n')[0];
  const remedy = 'Install ptyrx again, or check `ulimit -n`. A bundle needs the native packages in its node_modules.';
  return new FileError(`Cannot load ${part} (${reason}). ${remedy}`, { cause });
}

export function messageOf(error: unknown): string {
  // Under jest, Node's own errors come from another realm.
  return error instanceof Error || types.isNativeError(error) ? error.message : String(error);
}

export function errnoOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** `what` completes "Cannot …", as in `write out.svg`. */
export function fileError(what: string, remedy: string, cause: unknown): FileError {
  return new FileError(`Cannot ${what} (${messageOf(cause)}). ${remedy}`, { cause });
}

/** Does some work on a file. If that fails, the error says what could not be done, why, and the remedy. */
export function onFile<T>(what: string, remedy: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw fileError(what, remedy, cause);
  }
}
