import type { Socket } from 'node:net';
import { interval } from 'rxjs';
import { attempt } from '../../drivers/attempt.js';
import type { Size } from '../../drivers/size.js';
import type { Screen } from '../../operators/emulate/screen.js';
import { toAnsi } from '../pictures/ansi.js';
import type { Workspace } from '../workspace/workspace.js';
import { type ClientMessage, send } from './messages.js';

const FRAME_MS = 30;

/** Draws a shell for a person until either has gone, and gives their keys to the running command. */
export async function showShell(
  workspace: Workspace,
  name: string,
  socket: Socket,
  messages: AsyncIterable<ClientMessage>,
): Promise<void> {
  const named = workspace.named(name);
  let view: Size | undefined;
  let shown: Screen | undefined;
  const frames = interval(FRAME_MS).subscribe(() => {
    if (!workspace.list().includes(named)) {
      send(socket, { type: 'closed' });
      socket.end();
    }
    // A client that has stopped reading misses frames, and holds nothing up.
    if (!view || !socket.writable || socket.writableLength > 0) return;
    const screen = attempt(() => named.shell.screen);
    if (screen && screen !== shown) send(socket, { type: 'draw', text: toAnsi(screen, view) });
    shown = screen;
  });
  try {
    for await (const message of messages) {
      if (message.type === 'keys') named.foreground?.command.write(Buffer.from(message.base64, 'base64'));
      if (message.type === 'view') [view, shown] = [message, undefined];
    }
  } finally {
    frames.unsubscribe();
  }
}
