import { PtyrxError } from '../../drivers/errors.js';
import { connectToKeeper } from '../keeper/client.js';
import { send } from '../keeper/messages.js';
import type { ShellFlags } from './arguments.js';
import { forwardInput, isInteractive } from './keyboard.js';

/** Ctrl+] */
const DETACH = 0x1d;
const ENTER_SCREEN = '\x1b[?1049h\x1b[?7l\x1b[2J';
const LEAVE_SCREEN = '\x1b[m\x1b[?1l\x1b[?7h\x1b[?25h\x1b[?1049l';

export async function attach(shell: string, flags: ShellFlags & { readonly readOnly?: boolean }): Promise<number> {
  if (!isInteractive()) throw new PtyrxError('attach needs a terminal. `ptyrx shell screen` prints the screen once.');
  const { stdout } = process;
  const { socket, messages } = await connectToKeeper(flags.via);
  let isLeaving = false;
  const detach = (): void => {
    isLeaving = true;
    socket.end();
  };
  const sendView = (): void => send(socket, { type: 'view', cols: stdout.columns || 80, rows: stdout.rows || 24 });
  send(socket, { type: 'attach', shell });
  sendView();
  stdout.on('resize', sendView).write(`Attached to "${shell}". Ctrl+] detaches.\n${ENTER_SCREEN}`);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT']) process.on(signal, detach);
  const stopKeys = forwardInput((bytes) => {
    const end = bytes.indexOf(DETACH);
    const base64 = Buffer.from(end < 0 ? bytes : bytes.subarray(0, end)).toString('base64');
    if (!flags.readOnly && base64 !== '') send(socket, { type: 'keys', base64 });
    if (end >= 0) detach();
  });
  try {
    for await (const message of messages) {
      if (message.type === 'draw') stdout.write(message.text);
      if (message.type === 'error') throw new PtyrxError(message.text);
      if (message.type === 'closed') return 0;
    }
    if (isLeaving) return 0;
    throw new PtyrxError('The keeper has died, and its shells with it. `ptyrx shell run` starts a new one.');
  } finally {
    stopKeys();
    socket.destroy();
    stdout.write(LEAVE_SCREEN);
  }
}
