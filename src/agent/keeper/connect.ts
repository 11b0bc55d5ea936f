import { connect, type Socket } from 'node:net';
import { PtyrxError } from '../../../drivers/errors.js';
import { version } from '../../version.js';
import { checkFolder } from './address.js';
import { type KeeperMessage, messagesOf } from './messages.js';

/** Another client's keeper can end between our attempts, but each time one client fewer is left. */
const ATTEMPTS = 50;
const GREETING_MS = 30_000;

export const KEEPER_HAS_DIED = 'The keeper has died, and its shells with it.';

export interface Connection {
  readonly socket: Socket;
  readonly messages: AsyncGenerator<KeeperMessage, void>;
}

/** Starts the keeper if none answers. */
export async function connectToKeeper(path: string): Promise<Connection> {
  let connection = await greet(path);
  for (let attempt = 0; !connection && attempt < ATTEMPTS; attempt++) {
    const { withKeeper } = await import('./start-keeper.js');
    connection = await withKeeper(path, () => greet(path));
  }
  if (connection) return connection;
  throw new PtyrxError(`No keeper could be started at ${path}. Try \`ptyrx doctor\`.`);
}

async function greet(path: string): Promise<Connection | undefined> {
  const folder = checkFolder(path);
  if (folder === undefined) return undefined;
  const socket = connect(path);
  let isLate = false;
  socket.setTimeout(GREETING_MS, () => {
    isLate = true;
    socket.destroy();
  });
  const messages = messagesOf<KeeperMessage>(socket);
  const { value: hello } = await messages.next();
  socket.setTimeout(0);
  try {
    if (isLate)
      throw new PtyrxError(`The keeper at ${path} does not answer. It may be stopped: continue it, or end it.`);
    // The last keeper removes the folder, and someone else could have made another since we looked.
    if (hello?.type === 'hello' && checkFolder(path) === folder) {
      if (hello.version === version()) return { socket, messages };
      throw new PtyrxError(
        `The keeper is ptyrx ${hello.version}, and this is ${version()}, so nothing was done. ` +
          `Close its shells with that version, or end it and them with \`kill ${hello.pid}\`.`,
      );
    }
  } catch (error) {
    socket.destroy();
    throw error;
  }
  socket.destroy();
  return undefined;
}
