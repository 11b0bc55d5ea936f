// A connection carries one request, as lines of JSON. The keeper speaks first, so a client knows when it is safe to retry.
import type { Socket } from 'node:net';
import type { Environment } from '../../../drivers/process/find-program.js';
import type { KnownSecret } from '../../../operators/text/known-secrets.js';
import type { ShellOptions } from '../../shell/options.js';
import type { Reply } from '../tools/outgoing.js';
import type { Client } from '../workspace/client.js';
import type { Address } from './address.js';

export interface ToolCall {
  readonly tool: string;
  readonly client: Client;
  readonly input: unknown;
  /** For a shell that this call opens. */
  readonly options: ShellOptions & { readonly via?: readonly string[] };
  /** See `Opener`. */
  readonly insists?: boolean;
  /** For `run`, in base64. */
  readonly stdin?: string;
  readonly budget: number;
  readonly maxShells?: number;
  readonly maxWaitMs?: number;
}

export interface ToolRequest extends ToolCall {
  readonly type: 'call';
  readonly address: Address;
  /** These three are the client's own. */
  readonly cwd: string;
  readonly env: Environment;
  readonly secrets: readonly KnownSecret[];
}

export interface AttachRequest {
  readonly type: 'attach';
  readonly shell: string;
  readonly id: number | undefined;
  readonly isReadOnly: boolean;
}

export type ClientMessage =
  | ToolRequest
  | { readonly type: 'cancel'; readonly reason: string }
  | AttachRequest
  | { readonly type: 'view'; readonly cols: number; readonly rows: number }
  | { readonly type: 'keys'; readonly base64: string };

export type KeeperMessage =
  /** Every version must keep this one as it is. */
  | { readonly type: 'hello'; readonly version: string; readonly pid: number }
  | { readonly type: 'progress' | 'draw'; readonly text: string }
  | { readonly type: 'error'; readonly text: string; readonly lacksShell?: boolean }
  | { readonly type: 'reply'; readonly reply: Reply }
  | { readonly type: 'closed' };

export function send(socket: Socket, message: ClientMessage | KeeperMessage): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Ends when the connection does, however that happens. A line that was cut off is no message. */
export async function* messagesOf<Message>(socket: Socket): AsyncGenerator<Message, void> {
  let rest = '';
  try {
    for await (const chunk of socket.on('error', () => {}).setEncoding('utf8')) {
      const lines = (chunk as string).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() as string;
      for (const line of lines) yield JSON.parse(line) as Message;
    }
  } catch {
    socket.destroy();
  }
}
