import type { RcTrouble } from '../../drivers/shell/rc-watch.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { Refusal } from '../../operators/shell/entry.js';
import { ShellError, type ShellErrorCode } from '../errors.js';

const REMEDY = 'Make the file skip that when a variable of your choice is set in env, or leave rc and login off.';

export const RC_TROUBLES: Record<RcTrouble, string> = {
  exec: `An rc or profile file ran exec, which replaced the shell with another program. ${REMEDY}`,
  question: `An rc or profile file asks a question, and does not take the end of input for an answer. ${REMEDY}`,
  'full-screen': `An rc or profile file started a full-screen program, such as tmux, with or without exec. ${REMEDY}`,
};

/** ptyrx does not skip it by itself, since it may lead to another account. */
const HAS_REMOTE_COMMAND =
  "This host has a RemoteCommand in ssh's configuration, and ssh cannot run ours too. To get the shell that it leads to, run ssh as a command and enter() it. To skip it, add -o RemoteCommand=none to via.";

export function whyUnanswered(mayHaveRun: boolean): ShellError {
  const fate = mayHaveRun ? 'The command had been sent, and may have run' : 'The command was not run';
  return new ShellError(
    'CLOSED',
    `The entered shell does not answer, so it was closed: its connection may be lost. ${fate}. See what the outer command shows, and enter again.`,
  );
}

export function whyElsewhere(promised: string, actual: string): ShellError {
  return new ShellError(
    'LOST_CWD',
    `A new shell could not start in ${promised}, so the command was not run. The shell is now in ${actual}. Change to the right folder, or run the command again to run it there.`,
  );
}

export function whyJobElsewhere(promised: string): ShellError {
  return new ShellError(
    'LOST_CWD',
    `A second shell could not start in ${promised}, so nothing was put in the background. The shell is still in ${promised}, which may have been removed. Change to another folder first.`,
  );
}

export const LEFT_IN_OTHER_PLACE =
  'the files and processes that only the earlier shell could see, since the new connection has led to another container, sandbox or host';

export function whyNotMoved(): ShellError {
  return new ShellError(
    'BAD_COMMAND',
    'A second connection leads to another container, sandbox or host, where the next commands would miss the files of this one. So the command stays in the foreground. Interrupt it, and run it again with &, or use a via that joins a running container, such as docker exec.',
  );
}

export function whyEnded(exitCode: number | undefined, isInRcFiles: boolean, shown: string): string {
  if (shown.includes('Cannot execute command-line and remote command')) return HAS_REMOTE_COMMAND;
  const what = `The shell, or the way to it, ended with code ${exitCode} before it was ready.`;
  return isInRcFiles ? `${what} It was in an rc or profile file, which may have run exec or exit. ${REMEDY}` : what;
}

const REFUSALS: Record<Refusal, [ShellErrorCode, string]> = {
  password: ['LOGIN_PROMPT', 'The command asks for a password, so nothing was sent. Answer it, and then enter.'],
  fullscreen: ['START_FAILED', 'A full-screen program is running, so nothing was sent. Leave it, and then enter.'],
  busy: [
    'START_TIMEOUT',
    'The command did not wait for input within startTimeoutMs, so nothing was sent. Wait for its prompt, and then enter.',
  ],
  unanswered: [
    'START_TIMEOUT',
    'One line was sent, and no shell has answered it within startTimeoutMs. Enter only at the prompt of sh, bash, zsh or fish.',
  ],
  unfit: [
    'START_FAILED',
    'The shell there cannot start sh on a terminal, and is as it was. Install bash or another sh there, with stty and sleep, and give ssh or docker -t.',
  ],
  ended: ['CLOSED', 'The command has ended, so there is no shell to enter. Its result says why.'],
};

export function whyNotEntered(why: Refusal, screen?: Screen): ShellError {
  return new ShellError(...REFUSALS[why], screen);
}
