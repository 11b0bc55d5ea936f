import type { RcTrouble } from '../../drivers/shell/rc-watch.js';

const REMEDY = 'Make the file skip that when a variable of your choice is set in env, or leave rc and login off.';

export const RC_TROUBLES: Record<RcTrouble, string> = {
  exec: `An rc or profile file ran exec, which replaced the shell with another program. ${REMEDY}`,
  question: `An rc or profile file asks a question, and does not take the end of input for an answer. ${REMEDY}`,
  'full-screen': `An rc or profile file started a full-screen program, such as tmux, with or without exec. ${REMEDY}`,
};

export function whyEnded(exitCode: number | undefined, isInRcFiles: boolean): string {
  const what = `The shell, or the way to it, ended with code ${exitCode} before it was ready.`;
  return isInRcFiles ? `${what} It was in an rc or profile file, which may have run exec or exit. ${REMEDY}` : what;
}
