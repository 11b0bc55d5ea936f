import type { Pty } from './pty-process.js';

/** The verbs that a screen and a command need of what runs on a terminal. */
export type Program = Pick<
  Pty,
  'pid' | 'data$' | 'exited' | 'queuedBytes' | 'write' | 'writeReply' | 'writeKeys' | 'resize' | 'drain' | 'hold'
>;
