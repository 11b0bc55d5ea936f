// A connection carries one request, as lines of JSON. The keeper speaks first, so a client knows when it is safe to retry.
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Reply } from '../mcp/tool.js';
import type { ShellOptions } from '../shell/options.js';

export interface ToolRequest {
  readonly type: 'call';
  readonly tool: string;
  readonly input: unknown;
  /** For a shell that this call opens. */
  readonly options: ShellOptions;
  readonly budget: number;
  readonly maxShells?: number;
  readonly maxWaitMs?: number;
}

export type ClientMessage =
  | ToolRequest
  | { readonly type: 'cancel'; readonly reason: string }
  | { readonly type: 'attach'; readonly shell: string }
  | { readonly type: 'view'; readonly cols: number; readonly rows: number }
  | { readonly type: 'keys'; readonly base64: string };

export type KeeperMessage =
  | { readonly type: 'hello'; readonly version: string }
  | { readonly type: 'progress' | 'draw' | 'error'; readonly text: string }
  | { readonly type: 'reply'; readonly reply: Reply }
  | { readonly type: 'closed' };

export function send(socket: Socket, message: ClientMessage | KeeperMessage): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Ends when the connection does, however that happens, and at a line that was cut off. */
export async function* messagesOf<Message>(socket: Socket): AsyncGenerator<Message, void> {
  const lines = createInterface({ input: socket });
  socket.on('error', () => {}).on('close', () => lines.close());
  try {
    for await (const line of lines) yield JSON.parse(line) as Message;
  } catch {
    socket.destroy();
  }
}
