import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { userProject } from '../../helpers/runners.js';
import { execute, ROOT } from '../../helpers/system.js';

const HEADS = {
  vitest:
    "import { expect, test } from 'vitest'; import { Terminal } from 'ptyrx'; import { matchers } from 'ptyrx/matchers';",
  jest: "const { Terminal } = require('ptyrx'); const { matchers } = require('ptyrx/matchers');",
};

/** `lines` start on line 5. */
const suite = (runner, script, lines) => `${HEADS[runner]}
expect.extend(matchers);
test('the menu', async () => {
  const terminal = await Terminal.launch('sh', ['-c', ${JSON.stringify(script)}]); try {
  ${lines}
  } finally { await terminal.close(); }
});`;

for (const runner of Object.keys(HEADS)) {
  test.serial(`under ${runner}'s defaults, a failing matcher prints the screen and its own line (slow)`, async (t) => {
    const source = suite(
      runner,
      'echo $((6 * 7)) files; read a',
      "await expect(terminal.getByText('Files')).toBeVisible();",
    );
    const { code, output } = await userProject(t, source).run(runner);
    t.is(code, 1);
    t.regex(output, /Timed out after 3000 ms waiting for getByText\("Files"\) to be visible/);
    t.regex(output, /│ 42 files/);
    t.regex(output, /^\s*(?:> 5 \||5\|) +await expect\(terminal.getByText\('Files'\)\)/m);
    t.regex(output.match(/^\s*(?:at|❯) .*:\d+:\d+\)?$/m)[0], /app\.test\.js:5:/);
  });

  test.serial(`under ${runner}, a screen snapshot is written, waited for, compared and updated (slow)`, async (t) => {
    const script = 'stty -echo; echo loading; sleep $DELAY; echo "\\"$WORD\\""; read a; echo second; read a';
    const lines = `await terminal.waitForText(process.env.FIRST ?? 'loading');
      await expect(terminal).toMatchScreenSnapshot({ timeoutMs: Number(process.env.LIMIT ?? 3000) });
      await terminal.press('Enter');
      await expect(terminal).toMatchScreenSnapshot();`;
    const project = userProject(t, suite(runner, script, lines));
    const run = (env, ...flags) => project.run(runner, flags, { DELAY: '0', WORD: 'pear', ...env });
    const stored = () => project.read('__snapshots__/app.test.js.snap');

    const inCi = await run({ CI: 'true' });
    t.is(inCi.code, 1);
    t.regex(inCi.output, /No snapshot is stored/);

    t.is((await run({ FIRST: 'pear' })).code, 0);
    t.regex(stored(), /the menu 1.*"pear".*the menu 2.*second/s);

    const late = await run({ CI: 'true', DELAY: '0.8' });
    t.is(late.code, 0, late.output);

    const changed = await run({ WORD: 'plum', FIRST: 'plum', LIMIT: '100' });
    t.is(changed.code, 1);
    t.regex(changed.output, /- │"pear"\s+\+ │"plum"/);
    t.regex(changed.output, /app\.test\.js:6:/);

    const updated = await run({ WORD: 'plum' }, '-u');
    t.is(updated.code, 0, updated.output);
    t.regex(stored(), /the menu 1.*"plum".*the menu 2.*second/s);
    t.notRegex(stored(), /pear/);
  });
}

test.serial('a snapshot that was stored without the foreground of its erased cells still matches (slow)', async (t) => {
  const lines = "await terminal.waitForText('x'); await expect(terminal).toMatchScreenSnapshot({ styles: true });";
  const project = userProject(t, suite('vitest', String.raw`printf '\033[31;44mx\033[K'; read a`, lines));
  const file = '__snapshots__/app.test.js.snap';
  t.is((await project.run('vitest')).code, 0);
  const older = project.read(file).replace('0-79 fg red, bg blue', '0-0 fg red, bg blue\n┆  1-79 bg blue');
  t.regex(older, /1-79 bg blue/);
  writeFileSync(join(project.folder, file), older);
  t.is((await project.run('vitest', [], { CI: 'true' })).code, 0);
});

test.serial('-u gives a stored snapshot the whole time, and updates five stale ones in one run (slow)', async (t) => {
  const script = 'stty -echo; echo start; while read a; do sleep $DELAY; n=$((n + 1)); echo "$WORD $n"; done';
  const lines = `await terminal.waitForText('start');
    for (let round = 0; round < process.env.ROUNDS; round++) {
      await terminal.press('Enter');
      await expect(terminal).toMatchScreenSnapshot();
    }`;
  const project = userProject(t, suite('vitest', script, lines));
  const update = (env) => project.run('vitest', ['-u'], { DELAY: '0', WORD: 'pear', ROUNDS: '1', ...env });
  const lastLines = () => project.read('__snapshots__/app.test.js.snap').match(/\w+ \d(?=\n│\n)/g);

  // A screen that has not changed since Enter is not stored while there is time, and does not replace a right one.
  for (const DELAY of ['0.8', '1.8']) {
    t.is((await update({ DELAY })).code, 0);
    t.deepEqual(lastLines(), ['pear 1']);
  }
  await update({ ROUNDS: '5' });
  const { code, output } = await update({ ROUNDS: '5', WORD: 'plum' });
  t.is(code, 0, output);
  t.deepEqual(lastLines(), ['plum 1', 'plum 2', 'plum 3', 'plum 4', 'plum 5']);
});

for (const runner of Object.keys(HEADS)) {
  test.serial(
    `under ${runner}, -u keeps a snapshot whose row is missing, or whose screen is blank (slow)`,
    async (t) => {
      const lines = "await expect(process.env.ROW ? terminal.getRow('menu') : terminal).toMatchScreenSnapshot();";
      const project = userProject(t, suite(runner, 'echo $WORD', lines));
      await project.run(runner, [], { WORD: 'menu' });
      for (const ROW of ['', 'yes']) {
        t.regex((await project.run(runner, ['-u'], { ROW })).output, /No snapshot was written/);
        t.regex(project.read('__snapshots__/app.test.js.snap'), /│menu/);
      }
    },
  );

  test.serial(`under ${runner}, a snapshot can be named, inline, masked, and of a locator (slow)`, async (t) => {
    const script = 'while :; do printf "\\r$WORD \\\\ %s" $(date +%N); sleep 0.02; done';
    const lines = String.raw`const mask = [/\d+/];
      await expect(terminal).toMatchScreenSnapshot('clock', { mask });
      await expect(terminal.getRow(/p\w+/)).toMatchInlineScreenSnapshot({ mask });`;
    const project = userProject(t, suite(runner, script, lines));
    const run = (WORD, ...flags) => project.run(runner, flags, { WORD, ...(flags.length === 0 && { CI: 'true' }) });
    for (const word of ['pear', 'plum']) {
      const { code, output } = await run(word, '-u', '--testTimeout=20000');
      t.is(code, 0, output);
      t.regex(project.read('__snapshots__/app.test.js.snap'), new RegExp(`the menu(:| >) clock 1.*│${word} `, 's'));
      t.regex(project.read('app.test.js'), new RegExp(`\\{ mask \\}, \`\\s+"┌ 80x1\\s+│${word} \\\\+ ▒{9}\\s+└`));
      t.is((await run(word)).code, 0);
    }
    writeFileSync(join(project.folder, 'app.test.js'), project.read('app.test.js').replace('│plum', '│pear'));
    t.regex((await run('plum')).output, /- │pear.*\s+\+ │plum/);
  });
}

test.serial('under node:test, the matchers retry and fail through the expect package (slow)', async (t) => {
  const lines = `await expect(terminal.getRow('files')).toHaveText('42 files');
  await expect(terminal).not.toContainText('Error');
  await expect(terminal.getByText('files')).toBeHidden({ timeoutMs: 1 });`;
  const source = suite('vitest', 'echo $((6 * 7)) files; read a', lines).replace(
    "{ expect, test } from 'vitest'",
    "{ expect } from 'expect'; import test from 'node:test'",
  );
  const { folder } = userProject(t, source, 'app.test.mjs');
  const { code, stdout } = await execute(process.execPath, ['--test'], { cwd: folder });
  t.is(code, 1);
  t.regex(stdout, /to be hidden.*│ 42 files.*app\.test\.mjs:7:/s);
});

const USES = `
  await expect(terminal.getByText('a')).not.toHaveStyle({ underline: true }, { timeoutMs: 1 });
  await expect(terminal).toHaveExited(0).then(() => {});
  await expect(terminal.getByText('a')).toHaveText(['a', /b/]);
  await expect(terminal.getByText('a')).toBeHidden();
  await expect(terminal).toHaveRestoredTerminal({ timeoutMs: 1 });
  // @ts-expect-error
  await expect(terminal).toHaveCursor({ row: 1 });`;
const EXTENDS = `import type { Terminal } from 'ptyrx'; import { matchers } from 'ptyrx/matchers';
  expect.extend(matchers); export async function use(terminal: Terminal) { ${USES} }`;

for (const [name, file, source] of [
  ['vitest', 'a.mts', `import { expect } from 'vitest'; ${EXTENDS}`],
  ['jest', 'a.cts', `import { expect } from '@jest/globals'; ${EXTENDS}`],
  ['the expect package', 'a.mts', `import { expect } from 'expect'; ${EXTENDS}`],
  [
    'ptyrx/vitest',
    'a.mts',
    `import { expect } from 'vitest'; import { test } from 'ptyrx/vitest';
    test('a', async ({ launch }) => { const terminal = await launch('sh'); ${USES} });`,
  ],
]) {
  test.serial(`the matchers are typed for ${name} (slow)`, async (t) => {
    const flags = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext', '--types', 'node'];
    const { folder } = userProject(t, source, file);
    t.like(await execute(join(ROOT, 'node_modules/.bin/tsc'), [...flags, file], { cwd: folder }), {
      code: 0,
      stdout: '',
    });
  });
}
