import type { Pty, PtyProcess } from './pty-process.js';

/** The verbs that a screen and a command need of what runs on a terminal. */
export type Program = Pick<
  Pty,
  'pid' | 'data$' | 'exited' | 'queuedBytes' | 'write' | 'writeReply' | 'writeKeys' | 'resize' | 'drain' | 'hold'
>;

/** With what a far shell needs to know of the terminal on our side. */
export type ShellProgram = Program & Pick<PtyProcess, 'size' | 'lastInputAt' | 'tildes'>;
