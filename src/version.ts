import { loadPackage } from '../drivers/lazy.js';

/** The build replaces this module with one that holds the number. */
export function version(): string {
  return (loadPackage('ptyrx/package.json') as { version: string }).version;
}
