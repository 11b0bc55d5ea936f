import { NAMES_A_SECRET } from '../../../operators/shell/readiness.js';
import type { CommandResult } from '../../shell/result.js';
import type { WaitResult } from '../../shell/waiter.js';
import { differenceOf, lastLineOf, type Run } from '../workspace/named-shell.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Call } from './tool.js';

/** How a wait has ended. `running` is for a job that has just started or moved. */
export interface Standing extends Omit<WaitResult, 'reason'> {
  readonly reason: WaitResult['reason'] | 'running';
  readonly notCarried?: readonly string[];
}

const HOW_TO_STOP = 'To break into a debugger or REPL, send the key Ctrl+C. To end the whole command, use interrupt.';

/** At the start of a command in a list or a pipeline. */
const CHANGES_STATE = /(?:^|[;&|(){}\n])\s*(export|unset|source|\.|cd|pushd|(?:conda|mamba) activate|nvm use)(?:\s|$)/g;

/** What a model should know, and can do next. Empty for a command that has simply completed. */
export function adviceFor(
  workspace: Workspace,
  run: Run,
  waited: Standing,
  result: CommandResult | undefined,
  omittedCharacters: number,
  { attachLine, opener }: Call,
): string {
  const { id, name, isBackground, outerName } = run;
  const named = workspace.list().find((one) => one.name === name);
  const entered = workspace.enteredThrough(run);
  const isLost = outerName !== undefined && run.shell.isLost;
  return [
    entered
      ? `It has been entered, and runs until the shell "${entered.name}" is closed. Use that shell.`
      : ((attachLine && askTheUser(workspace, run, waited, attachLine(run))) ?? nextStep(waited, run)),
    result?.stoppedBy &&
      (result.stoppedBy === 'timeout'
        ? `It was stopped, because its killAfterMs had passed.`
        : 'It was stopped, and did not end by itself.'),
    isBackground &&
      !result &&
      (run.order.detach
        ? `It is a detached job: pass id ${id} to wait, read_output or interrupt, also on a later server.`
        : `It is a background job: pass id ${id} to wait, send, screen or interrupt.`),
    !isBackground &&
      result?.shellRestarted &&
      'It ran in a new shell, which does not list earlier & jobs. Those may still be running.',
    !isBackground &&
      result?.shellExited &&
      (isLost
        ? `The entered shell has ended. Go on in the shell "${outerName}".`
        : 'The shell has exited. The next run starts a new one, with this cwd and state.'),
    waited.notCarried?.length &&
      `It ${result ? 'ran' : 'runs'} in a new shell process, to which this could not be carried over: ${waited.notCarried.join('; ')}.`,
    result && whatDidNotLast(run),
    named && differenceOf(named, opener.options),
    omittedCharacters > 0 &&
      `${omittedCharacters} characters are left out of the text. Get them with read_output or search_output, with id ${id}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function whatDidNotLast({ order, shell, command }: Run): string | undefined {
  if (order.background || (order.cwd === undefined && Object.keys(order.env ?? {}).length === 0)) return undefined;
  const words = [...command.commandLine.matchAll(CHANGES_STATE)].map(([, word]) => (word === '.' ? 'source' : word));
  // These two have no subshell, and put back only the folder.
  const word = ['fish', 'pwsh'].includes(shell.name) ? words.find((one) => one === 'cd' || one === 'pushd') : words[0];
  return word && `Its ${word} did not last, because it ran with cwd or env. To change the shell, run it without them.`;
}

function askTheUser({ secrets }: Workspace, run: Run, waited: Standing, attachLine: string): string | undefined {
  const remedy = `Ask your user to attach and type it there: ${attachLine}`;
  if (waited.reason === 'password') {
    return `It is waiting for a password. Do not ask for it. ${remedy}\nThen wait, with until set to input and fullscreen, or use interrupt.`;
  }
  // Behind ssh, and at a prompt that draws stars, the tty does not show it. The wording adds advice, and decides nothing.
  if (waited.reason !== 'input' || !NAMES_A_SECRET.test(lastLineOf(run, secrets))) return undefined;
  return `${nextStep(waited, run)}\nIf it asks for a password, do not ask for that. ${remedy}`;
}

function nextStep({ reason, certain }: Standing, { isBackground, outerName }: Run): string {
  const orBackground = outerName === undefined ? ' background lets it go on as a job, and frees the shell.' : '';
  switch (reason) {
    case 'completed':
      return '';
    case 'input':
    case 'password': {
      const what = reason === 'input' ? 'input' : 'a password';
      return certain === false
        ? `It may be waiting for ${what}: that is a guess. If the text asks something, answer with send. If not, use wait again.`
        : `It is waiting for ${what}. Answer with send. ${reason === 'input' ? HOW_TO_STOP : 'To give up, use interrupt.'}`;
    }
    case 'fullscreen':
      return 'A full-screen program is running, and the text is its screen. Use send to press keys, such as Ctrl+C. interrupt ends it.';
    case 'pattern':
      return `The pattern has appeared, and the command is still running. ${isBackground ? 'The shell is free.' : `Use wait or send. ${HOW_TO_STOP}${orBackground}`}`;
    case 'running':
    case 'timeout':
      return isBackground
        ? 'It is still running, and the shell is free. A later reply will say when it ends, asks or prints an error.'
        : `It is still running. Use wait to go on waiting. ${HOW_TO_STOP}${orBackground}`;
  }
}
