import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import * as ptyrx from 'ptyrx';
import { runBuilt } from './helpers/built.js';
import { execute, ROOT, scratchFolder } from './helpers/system.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const guides = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []));
const PAGES = ['README.md', 'CONTRIBUTING.md', ...guides];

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
    for (const [link, label, file, anchor] of read(page).matchAll(/\[([^\]\n]+)\]\(([\w./-]+)(?:#([\w-]+))?\)/g)) {
      const target = join(dirname(page), file);
      t.true(existsSync(join(ROOT, target)), `${page}: ${link}`);
      if (anchor) t.regex(read(target), new RegExp(`^#+ ${anchor.replaceAll('-', ' ')}$`, 'im'), `${page}: ${link}`);
      if (/^(test|bench)\//.test(target)) t.true(read(target).includes(label), `${page}: ${link}`);
    }
  }
});

test('the API page names every export', (t) => {
  const unnamed = Object.keys(ptyrx).filter((name) => !new RegExp(`\`[^\`\n]*\\b${name}\\b`).test(read('docs/api.md')));
  t.deepEqual(unnamed, []);
});
