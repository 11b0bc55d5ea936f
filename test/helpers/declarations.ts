// Reads the public names from the built declarations, which tsc writes in one regular form.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import './built.js';
import { ROOT } from './system.js';

const read = (file) => readFileSync(file, 'utf8').replace(/^ *\/\*[\s\S]*?\*\/\n|^\/\/.*/gm, '');
const beside = (file, path) => join(dirname(file), path.replace(/\.js$/, '.d.ts'));
const namesIn = (list) => list.match(/\b(?!type\b)\w+/g) ?? [];

/** Each export of each entry, with the members and options that belong to no other export. */
export function publicNames() {
  const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const entries = Object.keys(exports).flatMap((path) => (path.endsWith('.json') ? [] : path.slice(2) || 'index'));
  const all = entries.flatMap((entry) => {
    const [, stem] = /'(.*)\.mjs'/.exec(read(join(ROOT, `dist/${entry}.d.mts`)));
    const file = join(ROOT, `dist/${stem}.d.ts`);
    const exported = [...read(file).matchAll(/^export (?:(?:type )?\{(.*?)\}|(?:declare )?\w+ (\w+))/gm)];
    return exported.flatMap(([, list, name]) => namesIn(list ?? name)).map((name) => ({ entry, name, file }));
  });
  const names = new Set(all.map(({ name }) => name));
  return all.map(({ entry, name, file }) => ({
    entry,
    name,
    members: [...new Set(membersOf(name, file, new Set(names)))],
  }));
}

/** Follows the types that it extends or takes, as far as they are not in `seen`. */
function membersOf(name, file, seen) {
  const source = read(file);
  const own = source.match(new RegExp(`^(export )?(declare )?(abstract )?\\w+ ${name}\\b.*(\\n[ }].*)*`, 'gm'));
  if (!own) {
    const links = [...source.matchAll(/^(?:import|export) (?:type )?\{(.*?)\} from '(\..*)'/gm)];
    const link = links.find(([, list]) => namesIn(list).includes(name));
    return link ? membersOf(name, beside(file, link[2]), seen) : [];
  }
  const text = own.join('\n').replace(/^ +(private|#private|constructor).*/gm, '');
  const members = [...text.matchAll(/^ +(?:(?:static|readonly|get|abstract) )*([\w$]+)\??[:(<]/gm)].map(
    ([, member]) => member,
  );
  const others = [...new Set(text.match(/\b[A-Z]\w+/g))].filter((other) => !seen.has(other));
  for (const other of others) seen.add(other);
  return [...members, ...others.flatMap((other) => membersOf(other, file, seen))];
}
