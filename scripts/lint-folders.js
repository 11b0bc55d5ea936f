// Checks that imports point one way between folders. Biome knows cycles between files, but has no order of folders.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * Within each of these folders, a part may import only those before it. `*` stands for the loose files that are not
 * named. A folder that is not named here has no place yet, and fails.
 */
const ORDER = {
  '': 'drivers operators src',
  drivers: '* ffi process pty emulator shell',
  'drivers/shell': 'dialects * local far',
  operators: '* time escapes model commands text screen engines shell',
  src: '* screen pictures recordings sinks shell terminal runners tapes agent cli index.ts matchers.ts vitest.ts',
  'src/agent': '* workspace tools mcp keeper',
};

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Where a path stands in the order of `folder`, or -1. */
function rankOf(path, folder) {
  const parts = ORDER[folder].split(' ');
  const [part, ...rest] = path.slice(folder && folder.length + 1).split('/');
  return parts.indexOf(parts.includes(part) || rest.length > 0 ? part : '*');
}

function faultsOf(file) {
  const links = readFileSync(file, 'utf8').matchAll(/(?:from|import|require)[ (]'(\.[^']*)'/g);
  const targets = [...links].map(([, link]) => join(dirname(file), link).replace(/\.js$/, '.ts'));
  const holds = (folder, path) => folder === '' || path.startsWith(`${folder}/`);
  return Object.keys(ORDER)
    .filter((folder) => holds(folder, file))
    .flatMap((folder) => {
      const rank = rankOf(file, folder);
      if (rank < 0) return `${file} is in a folder that has no place in the order of scripts/lint-folders.js.`;
      return targets
        .filter((target) => holds(folder, target) && rankOf(target, folder) > rank)
        .map((target) => `${file} must not import ${target}. The order is: ${ORDER[folder]}.`);
    });
}

const faults = ORDER['']
  .split(' ')
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => /\.c?ts$/.test(path))
  .flatMap(faultsOf);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
