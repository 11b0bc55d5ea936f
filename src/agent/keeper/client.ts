import { PtyrxError } from '../../../drivers/errors.js';
import { withoutUninherited } from '../../../drivers/pty/inherited-environment.js';
import { withoutHostTerminal } from '../../../drivers/pty/own-environment.js';
import { utf8Locale } from '../../../drivers/pty/utf8-locale.js';
import { NO_PAGERS } from '../../../drivers/shell/dialects/pagers.js';
import { knownSecrets } from '../../../operators/text/known-secrets.js';
import { NoShellError } from '../../errors.js';
import type { ShellOptions } from '../../shell/options.js';
import type { Reply } from '../tools/outgoing.js';
import type { Call } from '../tools/tool.js';
import { findAddress, workingFolder } from './address.js';
import { connectToKeeper, KEEPER_HAS_DIED } from './connect.js';
import { type KeeperMessage, send, type ToolCall } from './messages.js';

/** Has the keeper run an MCP tool. The request is sent once at most. */
export async function callKeeper(
  call: ToolCall,
  project: string,
  { signal, onProgress }: Partial<Pick<Call, 'signal' | 'onProgress'>> = {},
): Promise<Reply> {
  const address = findAddress(call.options.via, project);
  const cwd = workingFolder();
  const { socket, messages } = await connectToKeeper(address.path);
  const cancel = (): void => send(socket, { type: 'cancel', reason: String(signal?.reason) });
  let answer: KeeperMessage | undefined;
  try {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    send(socket, {
      ...call,
      type: 'call',
      address,
      cwd,
      env: environmentToPassOn(call.options),
      secrets: knownSecrets(process.env),
    });
    // To the end, which after the last shell's closing comes with the keeper's own.
    for await (const message of messages) {
      if (message.type === 'progress') onProgress?.(message.text);
      else answer = message;
    }
  } finally {
    signal?.removeEventListener('abort', cancel);
    socket.destroy();
  }
  if (answer?.type === 'reply') return answer.reply;
  if (answer?.type === 'error') throw answer.lacksShell ? new NoShellError(answer.text) : new PtyrxError(answer.text);
  throw new PtyrxError(`${KEEPER_HAS_DIED} The command may have run, so check before you repeat it.`);
}

/** Without what a shell would not inherit from us either, if we opened it ourselves. */
function environmentToPassOn({ inheritEnv }: ShellOptions): NodeJS.ProcessEnv {
  const dropped = new Set([
    'TERM',
    ...Object.keys({ ...withoutHostTerminal(), ...NO_PAGERS, ...withoutUninherited(inheritEnv) }),
  ]);
  return Object.fromEntries(Object.entries({ ...process.env, ...utf8Locale() }).filter(([name]) => !dropped.has(name)));
}
