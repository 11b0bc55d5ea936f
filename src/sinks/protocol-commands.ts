import { from } from 'rxjs';
import { messageOf } from '../../drivers/errors.js';
import type { Pty, PtyExit } from '../../drivers/pty/pty-process.js';
import { parseSize } from '../../drivers/size.js';
import { asciiJson } from '../../operators/screen/capture.js';
import { WaitError } from '../errors.js';
import { keyNamed } from '../screen/input/keys.js';
import type { LiveScreen } from '../screen/live-screen.js';
import { describe, readScreens, within } from '../screen/waits/wait-for-screen.js';
import { MAX_MESSAGE_BYTES } from './message-splitter.js';

/** A message in pieces, without its NUL. `undefined` is no reply at all. */
export type Reply = readonly Uint8Array[] | undefined;

export interface Target {
  readonly screen: LiveScreen;
  readonly pty: Pty | undefined;
  readonly exited: Promise<PtyExit>;
  /** Aborted when the client has no more to say. */
  readonly signal: AbortSignal;
}

/** Carries out a command that concerns the terminal. Throws for one that must get `*error` and no reply. */
export function perform(command: string, target: Target): Reply | Promise<Reply> {
  const { screen } = target;
  const colon = command.indexOf(':');
  const [name, argument] = colon < 0 ? [command, ''] : [command.slice(0, colon), command.slice(colon + 1)];
  if (command === 'capture:all' || command === 'capture:img') return screen.barrier().encodeCapture(argument === 'all');
  if (command === 'capture:text') return extension(() => ({ text: screen.barrier().text() }));
  if (command === 'reset') {
    screen.catchUp();
    screen.push({ type: 'reset' });
    return [];
  }
  if (colon >= 0 && name === 'send-to-interior') return sendHex(target, argument);
  if (name === 'resize') return extension(() => screen.resize(parseSize(argument)));
  if (name === 'press') return extension(() => screen.send([keyNamed(argument)]));
  if (name === 'wait-for-text') return extension(() => waitForText(target, argument));
  throw new RangeError(`Unknown command ${asciiJson(command.slice(0, 80))}.`);
}

function sendHex({ pty }: Target, hex: string): undefined {
  if (hex.length % 2 !== 0 || /[^0-9a-f]/i.test(hex))
    throw new RangeError('send-to-interior takes pairs of hex digits.');
  if (pty && pty.queuedBytes > MAX_MESSAGE_BYTES)
    throw new RangeError('The program is not reading its input, so this was not sent.');
  pty?.write(Buffer.from(hex, 'hex'));
}

async function waitForText({ screen, exited, signal }: Target, argument: string): Promise<object> {
  const [, timeout, text] = /^(\d+):(.+)$/s.exec(argument) ?? [];
  if (!text) throw new RangeError('Write wait-for-text:MILLISECONDS:TEXT.');
  screen.catchUp();
  const matches$ = readScreens(screen, from(exited), describe(text), (frame) => frame.find(text));
  const { x, y } = await within(matches$, screen, describe(text), { timeoutMs: Number(timeout), signal });
  return { x, y };
}

/** Our own commands always get one reply, so that a client need not watch the notifications to stay in step. */
async function extension(action: () => unknown): Promise<Reply> {
  let reply: object;
  try {
    reply = { ok: true, ...((await action()) as object | undefined) };
  } catch (error) {
    reply = {
      ok: false,
      reason: error instanceof WaitError ? error.code.toLowerCase() : 'invalid',
      message: messageOf(error),
    };
  }
  return [Buffer.from(asciiJson(reply))];
}
