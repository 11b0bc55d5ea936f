import type { Observable } from 'rxjs';
import type { PacedKey } from './key-pacer.js';
import type { PtyExit } from './pty-process.js';

/** The verbs that a screen and a command need of what runs on a terminal. A `Pty` says what each does. */
export interface Program {
  readonly pid: number;
  readonly data$: Observable<Uint8Array>;
  readonly exited: Promise<PtyExit>;
  readonly queuedBytes: number;
  write(data: string | Uint8Array): void;
  writeReply(reply: Uint8Array): void;
  writeKeys(keys: readonly PacedKey[]): Promise<void>;
  resize(cols: number, rows: number): void;
  drain(): void;
  hold(): () => void;
}
