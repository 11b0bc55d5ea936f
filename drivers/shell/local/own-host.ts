import { hostname, userInfo } from 'node:os';
import { attempt } from '../../attempt.js';

/** `user@hostname` of a shell that is our own child. In a container, a user may have only a number. */
export function ownHost(): string {
  return `${attempt(() => userInfo().username) ?? process.getuid?.()}@${hostname()}`;
}
