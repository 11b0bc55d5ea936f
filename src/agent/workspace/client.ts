import { errnoOf } from '../../../drivers/errors.js';

/** One of those who share a keeper. A workspace in the host's own process has only one, which is `undefined`. */
export interface Client {
  readonly id: string;
  /** Of a server, which stays between its calls. A command line has gone as soon as it has called. */
  readonly pid?: number;
}

interface Owned {
  readonly client: Client | undefined;
}

export function isOwn(owned: Owned, client: Client | undefined): boolean {
  return owned.client?.id === client?.id;
}

export function isAbandoned({ client }: Owned): boolean {
  try {
    // The signal 0 only asks whether the process is there.
    return client?.pid === undefined || !process.kill(client.pid, 0);
  } catch (error) {
    return errnoOf(error) === 'ESRCH';
  }
}

/** A client that has started nothing goes on where one that has gone left off. */
export function latestFor<One extends Owned>(all: readonly One[], client: Client | undefined): One | undefined {
  return all.findLast((one) => isOwn(one, client)) ?? all.findLast(isAbandoned);
}
