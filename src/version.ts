import { loadPackage } from '../drivers/lazy.js';

export function version(): string {
  return (loadPackage('ptyrx/package.json') as { version: string }).version;
}
