import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { needing, pathOf } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { execute, ROOT } from '../../helpers/system.js';

const SNIPPETS = [
  "fn first<'a>(s: &'a str) -> &str {\n    let v = &mut vec![1];\n    &s[..1]\n}",
  '<p class="a">Tom &amp; Jerry&nbsp;(1940)</p>\n<a href="?a=1&b=2">it\'s</a>',
  'print(6 & 3)\ndef f(*a, **k): return {x: [x] for x in a}',
  'int main(void) { int x, *p = &x; scanf("%d", &x); return x << 1 & 3; }',
  'func main() { s := &S{`a`}; go func() { <-ch }() }',
  "SELECT 'it''s' FROM t WHERE flags & 4 > 0; -- $(not) a `command",
  'base: &base\n  a: !!str 1\nother:\n  <<: *base',
  '.a { &:hover { color: #fff } & > b { top: 0 } }',
  'names.map(&:upcase).each { |n| puts "#{n}" }',
  'all:\n\t$(CC) -o $@ $< & wait',
  '\\begin{tabular}{ll} a & b \\\\ \\end{tabular}',
  'main = getLine >>= \\x -> x & words & print',
];
const inFolder = (folder) =>
  readdirSync(join(ROOT, folder)).map((name) => readFileSync(join(ROOT, folder, name), 'utf8'));
const SOURCES = [
  ...['dialects/bash', 'dialects/zsh', 'dialects/fish', 'far/scripts'].flatMap((name) =>
    inFolder(`drivers/shell/${name}`),
  ),
  ...inFolder('src/terminal/trace/viewer'),
  ...inFolder('operators/escapes'),
];

const excerpt = fc
  .tuple(fc.constantFrom(...SOURCES), fc.nat(), fc.integer({ min: 1, max: 30 }))
  .map(([source, start, count]) => {
    const lines = source.split('\n');
    return lines.slice(start % lines.length, (start % lines.length) + count).join('\n');
  });
const bodies = fc.array(fc.oneof(fc.constantFrom(...SNIPPETS), excerpt), { minLength: 1, maxLength: 3 });

for (const name of ['bash', 'zsh']) {
  needing(name)(`${name}: a heredoc of source, with and without &, writes what SHELL -c does`, async (t) => {
    const { shell, home } = await openShell(t, name);
    await shell.run('V=kept');
    const samples = [...SNIPPETS, ...fc.sample(bodies, { seed: 633, numRuns: 30 }).map((parts) => parts.join('\n'))];
    for (const body of samples) {
      for (const ending of ['', ' &']) {
        const textFor = (file) => `cat >${file} <<'END_OF_IT'${ending}\n${body}\nEND_OF_IT\nwait`;
        const { code } = await execute(pathOf(name), ['-c', textFor('theirs')], { cwd: home });
        t.like(await shell.run(textFor('ours')), { exitCode: code, shellRestarted: false }, body);
        t.is(readFileSync(join(home, 'ours'), 'utf8'), readFileSync(join(home, 'theirs'), 'utf8'));
      }
    }
    t.is((await shell.run('echo $V')).text, 'kept\n');
  });
}

for (const [name, via] of [['bash'], ['bash', ['env']], ['zsh']]) {
  needing(name)(`${name}${via ? ' via' : ''}: set -r settles by itself, and the shell is replaced`, async (t) => {
    const { shell } = await openShell(t, name, { via });
    for (const [text, exitCode, options] of [
      ['set -r; echo in', 0],
      ['set -r; echo in; sh -c "exit 3"', 3],
      ['set -r; echo in', 0, { stdin: '' }],
    ]) {
      t.like(await shell.run(text, options), { text: 'in\n', exitCode, shellExited: true });
      t.like(await shell.run('cd /usr'), { exitCode: 0, shellRestarted: true, meanwhile: '' });
    }
  });
}
