import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { messageOf } from '../../../drivers/errors.js';
import { NoShellError } from '../../errors.js';
import { version } from '../../version.js';
import { useLinearRegExps } from '../tools/linear-regexps.js';
import { Workspace } from '../workspace/workspace.js';
import { answerCall } from './answer-call.js';
import { KeptSocket } from './kept-socket.js';
import { type ClientMessage, type KeeperMessage, messagesOf, send } from './messages.js';
import { showShell } from './show-shell.js';
import type { Claim } from './socket-claim.js';

/** A client that is stopped before its request, or with its reply unread, keeps an empty keeper alive no longer. */
const REQUEST_MS = 30_000;
const LAST_REPLY_MS = 5000;

const LOST =
  'An earlier keeper has died, and its shells with it. What they were running was ended, and is not run again.';
const NOTICE_CHARACTERS = JSON.stringify({ notice: LOST }).length;

/** Serves one workspace until it has neither a shell nor a client. `starter` counts as a client until it ends. */
export async function serve({ path, wasStale }: Claim, starter: Readable): Promise<void> {
  useLinearRegExps();
  const workspace = new Workspace();
  let notice = wasStale ? LOST : undefined;
  let clients = 1;

  /** Returns whether that was the last. */
  const part = (): boolean => {
    if (--clients > 0 || !workspace.isEmpty) return false;
    listener.close();
    setTimeout(() => process.exit(), LAST_REPLY_MS).unref();
    // Left to itself, Node would close the last connection some time before it ends.
    process.once('beforeExit', () => process.exit());
    return true;
  };
  const greet = async (socket: Socket): Promise<void> => {
    clients++;
    let last = await converse(workspace, socket, notice ? NOTICE_CHARACTERS : 0).catch(
      (error): KeeperMessage => ({ type: 'error', text: messageOf(error), lacksShell: error instanceof NoShellError }),
    );
    if (last && notice && socket.writable) [last, notice] = [withNotice(last, notice), undefined];
    if (last) send(socket, last);
    // The last client hears the end when this process has gone.
    if (!part()) socket.end();
    socket.unref();
  };
  const listener = new KeptSocket(path, greet, () => void workspace.closeAll().then(() => process.exit()));
  await listener.listen();
  starter.on('close', part).resume();
}

/** Gives the last word. There is none if nothing was asked, as when another keeper looks whether this one is alive. */
async function converse(workspace: Workspace, socket: Socket, reserved: number): Promise<KeeperMessage | undefined> {
  const messages = messagesOf<ClientMessage>(socket);
  send(socket, { type: 'hello', version: version(), pid: process.pid });
  socket.setTimeout(REQUEST_MS, () => socket.destroy());
  const { value: request } = await messages.next();
  socket.setTimeout(0);
  if (request?.type === 'call')
    return { type: 'reply', reply: await answerCall(workspace, request, socket, messages, reserved) };
  if (request?.type !== 'attach') return undefined;
  await showShell(workspace, request, socket, messages);
  return { type: 'closed' };
}

function withNotice(message: KeeperMessage, notice: string): KeeperMessage {
  if (message.type === 'error') return { ...message, text: `${notice} ${message.text}` };
  if (message.type !== 'reply') return message;
  const { text, structured } = message.reply;
  return { type: 'reply', reply: { text: `${text}\n${notice}`, structured: { ...structured, notice } } };
}
