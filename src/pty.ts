import { Observable } from 'rxjs';
import { type Pty, type PtyOptions, PtyProcess } from '../drivers/pty/pty-process.js';
import { checkOptions } from '../operators/options.js';

export const PTY_OPTIONS = ['cols', 'rows', 'cwd', 'env', 'descriptors'] as const;

/** Starts a program on a new pty. Throws a `SpawnError` if it cannot be started. */
export function spawnPty(file: string, args: readonly string[] = [], options: PtyOptions = {}): Pty {
  return new PtyProcess(file, args, checkOptions('spawnPty', options, PTY_OPTIONS));
}

/**
 * All that a program prints on a pty. Cold: each subscription starts the program, and unsubscribing ends it.
 *
 * @example
 * fromPty('ls', ['--color']).pipe(screen()).subscribe((frame) => console.log(frame.text()));
 */
export function fromPty(file: string, args: readonly string[] = [], options: PtyOptions = {}): Observable<Uint8Array> {
  checkOptions('fromPty', options, PTY_OPTIONS);
  return new Observable((subscriber) => {
    const pty = spawnPty(file, args, options);
    subscriber.add(() => void pty.close());
    return pty.data$.subscribe(subscriber);
  });
}
