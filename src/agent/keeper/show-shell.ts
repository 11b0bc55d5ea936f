import type { Socket } from 'node:net';
import { interval, Subject, takeWhile } from 'rxjs';
import { attempt } from '../../../drivers/attempt.js';
import { type Keystroke, secretLines } from '../../../operators/shell/secret-lines.js';
import { AnsiPainter } from '../../pictures/ansi.js';
import { abbreviate } from '../workspace/abbreviate.js';
import type { Run } from '../workspace/named-shell.js';
import type { Workspace } from '../workspace/workspace.js';
import { type AttachRequest, type ClientMessage, send } from './messages.js';

const FRAME_MS = 30;

/** Draws a shell or job for a person until either has gone, and gives their keys to the running command. */
export async function showShell(
  workspace: Workspace,
  { shell, id, isReadOnly }: AttachRequest,
  socket: Socket,
  messages: AsyncIterable<ClientMessage>,
): Promise<void> {
  const job = id === undefined ? undefined : workspace.find(shell, id);
  const named = workspace.named(job?.name ?? shell);
  const running = (): Run[] => nestedRuns(workspace, job ?? named.foreground);
  let painter: AnsiPainter | undefined;
  let hasLeft = false;

  const draw = (): void => {
    // A client that has stopped reading misses frames, and holds nothing up.
    if (!painter || socket.writableLength > 0) return;
    const screen = attempt(() => (job?.command ?? named.shell).screen);
    const text = screen && painter.paint(screen, captionOf(named.name, running().at(-1), isReadOnly));
    if (text) send(socket, { type: 'draw', text });
  };
  const keystrokes$ = new Subject<Keystroke>();
  // Only the innermost takes them, and none does while an entered shell is idle.
  keystrokes$.pipe(secretLines()).subscribe((bytes) => running().some(({ command }) => command.write(bytes)));
  const listen = async (): Promise<void> => {
    for await (const message of messages) {
      if (message.type === 'view') painter = new AnsiPainter(message, { isReadOnly });
      if (message.type !== 'keys' || isReadOnly) continue;
      const reader = running().at(-1);
      const hiddenBy = reader?.command.hidesInput ? reader.id : undefined;
      keystrokes$.next({ bytes: Buffer.from(message.base64, 'base64'), hiddenBy });
    }
    hasLeft = true;
  };
  void listen();
  await interval(FRAME_MS)
    .pipe(takeWhile(() => !hasLeft && workspace.list().includes(named)))
    .forEach(draw);
}

/** This command if it runs, the one in the shell that it has led to, and so on. */
function nestedRuns(workspace: Workspace, run: Run | undefined): Run[] {
  return run && !run.command.isDone ? [run, ...nestedRuns(workspace, workspace.enteredThrough(run)?.foreground)] : [];
}

/** Unlike the screen, this is no program's to draw. */
function captionOf(name: string, run: Run | undefined, isReadOnly: boolean): string {
  const state = run ? `running: ${abbreviate(run.command.commandLine)}` : 'idle';
  return ` ${name} | Ctrl+] detaches${isReadOnly ? ' | read-only' : ''} | ${state}`;
}
