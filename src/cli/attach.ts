import { PtyrxError } from '../../drivers/errors.js';
import { findAddress } from '../agent/keeper/address.js';
import { connectToKeeper, KEEPER_HAS_DIED } from '../agent/keeper/connect.js';
import { send } from '../agent/keeper/messages.js';
import { INPUT_MODES_OFF } from '../pictures/ansi.js';
import type { ShellFlags } from './arguments.js';
import { forwardInput, isInteractive } from './keyboard.js';

/** Ctrl+], also as kitty's protocol sends it, with any lock on, and as modifyOtherKeys does. */
const DETACH = /\x1d|\x1b\[93(:\d*)*;(5|69|133|197)(:[12])?u|\x1b\[27;5;93~/;
const ENTER_SCREEN = '\x1b[?1049h\x1b[?7l';
const LEAVE_SCREEN = `\x1b[m${INPUT_MODES_OFF}\x1b[?7h\x1b[?25h\x1b[?1049l`;
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2', 'SIGALRM', 'SIGTSTP'];

export async function attach(
  shell: string,
  { via, id, readOnly = false }: ShellFlags & { readonly id?: number; readonly readOnly?: boolean },
): Promise<number> {
  if (!isInteractive()) throw new PtyrxError('attach needs a terminal. `ptyrx shell screen` prints the screen once.');
  const { stdout } = process;
  const { socket, messages } = await connectToKeeper(findAddress(via).path);
  let isShowing = false;
  let isLeaving = false;
  const detach = (): void => {
    isLeaving = true;
    socket.destroy();
  };
  const sendView = (): void => send(socket, { type: 'view', cols: stdout.columns || 80, rows: stdout.rows || 24 });
  const stopKeys = forwardInput((bytes) => {
    const end = Buffer.from(bytes).toString('latin1').search(DETACH);
    const base64 = Buffer.from(end < 0 ? bytes : bytes.subarray(0, end)).toString('base64');
    if (base64 !== '') send(socket, { type: 'keys', base64 });
    if (end >= 0) detach();
  });
  const restore = (): void => {
    process.off('exit', restore);
    if (isShowing) stdout.write(LEAVE_SCREEN);
    isShowing = false;
    stopKeys();
  };
  process.on('exit', restore);
  for (const signal of ENDING_SIGNALS) process.on(signal, detach);
  stdout.on('resize', sendView);
  send(socket, { type: 'attach', shell, id, isReadOnly: readOnly });
  sendView();
  try {
    for await (const message of messages) {
      if (message.type === 'error') throw new PtyrxError(message.text);
      if (message.type !== 'draw') {
        restore();
        stdout.write(`The shell "${shell}" has been closed.\n`);
        return 0;
      }
      if (!isShowing) stdout.write(`Attached. Ctrl+] detaches.\r\n${ENTER_SCREEN}`);
      isShowing = true;
      stdout.write(message.text);
    }
    if (isLeaving) return 0;
    throw new PtyrxError(`${KEEPER_HAS_DIED} \`ptyrx shell run\` starts a new one.`);
  } finally {
    socket.destroy();
    restore();
  }
}
