import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import * as ptyrx from 'ptyrx';
import { runBuilt } from './helpers/built.js';
import { publicNames } from './helpers/declarations.js';
import { execute, ROOT, scratchFolder } from './helpers/system.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const guides = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []));
const PAGES = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...guides];

function samples(language) {
  const blocks = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms');
  return PAGES.flatMap((page) =>
    [...read(page).matchAll(blocks)].map(([, code], index) => ({ name: `${page}, sample ${index + 1}`, code })),
  );
}

for (const { name, code } of samples('js')) {
  test.serial(`${name} runs`, async (t) => t.like(await runBuilt(code), { code: 0, stderr: '' }));
}

test.serial('the TypeScript samples type-check', async (t) => {
  const cwd = scratchFolder(t);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/ptyrx'));
  symlinkSync(join(ROOT, 'node_modules/@jest'), join(cwd, 'node_modules/@jest'));
  const files = samples('ts').map(({ name, code }) => {
    const file = `${name.replace(/\W+/g, '-')}.mts`;
    writeFileSync(join(cwd, file), code);
    return file;
  });
  t.not(files.length, 0);
  const flags = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext'];
  t.like(await execute(join(ROOT, 'node_modules/.bin/tsc'), [...flags, ...files], { cwd }), { code: 0, stdout: '' });
});

test('every link leads somewhere, and every test that is cited exists', (t) => {
  for (const page of PAGES) {
    for (const [link, label, file, anchor] of read(page).matchAll(/\[([^\]\n]+)\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      t.true(existsSync(join(ROOT, target)), `${page}: ${link}`);
      if (anchor) t.regex(read(target), new RegExp(`^#+ ${anchor.replaceAll('-', ' ')}$`, 'im'), `${page}: ${link}`);
      if (/^(test|bench)\//.test(target)) t.true(read(target).includes(label), `${page}: ${link}`);
    }
  }
});

test('the API page has every export of every entry, and its members and options in the same section', (t) => {
  const sections = read('docs/api.md')
    .split(/^## /m)
    .map((section) => new Set(section.match(/`[^`\n]+`/g)?.flatMap((code) => code.match(/[\w$]+/g) ?? [])));
  const exported = publicNames();
  const lacking = exported.flatMap(({ entry, name, members }) => {
    const gaps = sections.filter((words) => words.has(name)).map((words) => members.filter((one) => !words.has(one)));
    const least = gaps.sort((one, other) => one.length - other.length)[0] ?? ['itself', ...members];
    return least.length > 0 ? [`${entry}: ${name} lacks ${least.join(' ')}`] : [];
  });
  t.deepEqual(lacking, []);

  // The reader of the declarations must itself miss nothing that the library has.
  const membersOf = (name) => exported.find((one) => one.name === name)?.members;
  t.deepEqual(
    Object.keys(ptyrx).filter((name) => !membersOf(name)),
    [],
  );
  t.deepEqual(
    Object.getOwnPropertyNames(ptyrx.Terminal.prototype).filter((name) => !membersOf('Terminal').includes(name)),
    ['constructor'],
  );
  t.true(membersOf('EmulateOptions').includes('widths') && membersOf('LocatorOptions').includes('nth'));
});
