// The package does not export these. tsx could load them, but its thread and its child would count as leaks.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const SOURCE = `
  export { attempt } from './drivers/attempt.js';
  export { descendants } from './drivers/process/process-table.js';
  export { quotePosix } from './drivers/shell/dialects/quoting.js';
  export { locate } from './scripts/test-programs.js';
  export { startSshServer } from './test/helpers/ssh-server.js';`;

const cwd = fileURLToPath(new URL('../..', import.meta.url));
const flags = ['--bundle', '--format=esm', '--platform=node', `--define:import.meta.url="${import.meta.url}"`];
const bundle = execFileSync('node_modules/.bin/esbuild', flags, { cwd, input: SOURCE }).toString('base64');

export const { attempt, descendants, locate, quotePosix, startSshServer } = await import(
  `data:text/javascript;base64,${bundle}`
);
