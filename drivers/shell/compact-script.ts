import { readScript } from './read-script.js';

/** Without comments and indentation, since a far shell reads it a byte at a time. */
export function compactScript(name: string): string {
  return readScript(name).replace(/^ *(#.*\n)?/gm, '');
}
