import { readFileSync } from 'node:fs';

/** The build replaces this module with one that holds the scripts' text. */
export function readScript(name: string): string {
  return readFileSync(new URL(`./scripts/${name}`, import.meta.url), 'utf8');
}
