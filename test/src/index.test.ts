import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import '../helpers/built.js';
import { ROOT } from '../helpers/system.js';

const INDEX = join(ROOT, 'dist/types/src/index.d.ts');
const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:class|interface|type|function|const) (\w+)/;

const read = (file) => readFileSync(file, 'utf8').replace(/\/\*.*?\*\//gs, '');

/** The names that `text` imports or exports from the project's own files. */
const linksIn = (text) =>
  [...text.matchAll(/\{([^{}]*)\} from '(\.[^']*)\.js'/g)].flatMap(([, names, path]) =>
    names.match(/\w+(?=\s*(,|$))/g).map((name) => ({ name, path: `${path}.d.ts` })),
  );

test('every type in a public signature is exported', (t) => {
  const exported = linksIn(read(INDEX));
  const isPublic = (name) => exported.some((link) => link.name === name);
  const hidden = exported.flatMap(({ name, path }) => {
    const text = read(join(dirname(INDEX), path));
    const statements = text.split(/^(?=\w)/m).map((source) => ({ source, name: DECLARATION.exec(source)?.[1] }));
    const known = [...linksIn(text), ...statements].map((each) => each.name);
    const own = statements.filter((statement) => statement.name === name).map(({ source }) => source);
    t.not(own.length, 0, `${name} is declared in ${path}`);
    const inline = [...own.join('').matchAll(/import\(["']\..*?\)\.(\w+)/g)].map((match) => match[1]);
    const named = (own.join('').match(/\b[A-Z]\w*/g) ?? []).filter((word) => known.includes(word));
    return [...new Set([...inline, ...named])].filter((type) => !isPublic(type)).map((type) => `${type} in ${name}`);
  });
  t.true(exported.length > 50);
  t.deepEqual(hidden, []);
});
