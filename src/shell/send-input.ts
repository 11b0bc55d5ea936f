import { firstValueFrom, from, takeUntil, takeWhile } from 'rxjs';
import { MAX_INPUT_BYTES } from '../../drivers/shell/far/far-input.js';
import type { InputSource } from '../../drivers/shell/input-source.js';
import { answeredSteps } from '../../operators/shell/answered-steps.js';
import { deadline } from '../../operators/time/deadline.js';
import { ShellError } from '../errors.js';
import type { Execution } from './execution.js';
import type { Session } from './session.js';

const TOO_LARGE = `With via, stdin may have ${MAX_INPUT_BYTES} bytes at most, so the command was not run. Send it in parts.`;
const NO_DECODER = 'The far side needs base64, cut, head and tr to take input, so nothing was run. Install them there.';
const UNANSWERED =
  'The shell does not answer, so it was closed: its connection may be lost. The command was not run. Run it again.';

/** Reads all of a command's input, and sends it ahead to a far shell. An interrupt and `timeoutMs` end both. */
export async function sendInput(execution: Execution, stdin: InputSource, session: Session): Promise<void> {
  const timing = deadline(execution.options.timeoutMs).subscribe(
    (step) => step === 'expired' && execution.interrupt('timeout'),
  );
  try {
    const fits = await Promise.race([stdin.readAhead(MAX_INPUT_BYTES), firstValueFrom(execution.settled$)]);
    if (fits === false) throw new ShellError('BAD_COMMAND', TOO_LARGE);
    if (fits && !session.hasExited) await sendPieces(execution, Buffer.concat(stdin.waiting), session);
  } finally {
    timing.unsubscribe();
  }
}

/** A command that is stopped has its result at once, and the shell is free when the current piece has arrived. */
async function sendPieces(execution: Execution, input: Buffer, session: Session): Promise<void> {
  const { transport, answers, answerMs } = session;
  const steps = transport.inputSteps?.(input);
  if (!steps) throw new ShellError('BAD_COMMAND', NO_DECODER);
  let sentBytes: number | undefined;
  const isDone = (): boolean => sentBytes === input.length || (sentBytes !== undefined && execution.isSettled);
  const steps$ = answers.pipe(
    answeredSteps(answerMs),
    takeWhile((step) => step !== 'send' || !isDone()),
    takeUntil(from(session.ended)),
  );
  let isLost = false;
  await steps$.forEach((step) => {
    if (step === 'catch-up') transport.pty.drain();
    else if (step === 'lost') isLost = true;
    else {
      if (sentBytes) execution.sent$.next(sentBytes);
      const { value } = steps.next();
      sentBytes = value.sentBytes;
      transport.write(value.text);
    }
  });
  if (!isLost) return;
  transport.giveUp?.();
  await session.close();
  throw new ShellError('CLOSED', UNANSWERED);
}
