import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { userProject } from '../../helpers/runners.js';

const PACKAGE = "import { Terminal } from 'ptyrx'; import { matchers } from 'ptyrx/matchers';";
const HEADS = {
  vitest: `import { expect, test } from 'vitest'; ${PACKAGE} expect.extend(matchers);`,
  jest: "const { Terminal } = require('ptyrx'); expect.extend(require('ptyrx/matchers').matchers);",
  playwright: `import { expect as base, test } from '@playwright/test'; ${PACKAGE} const expect = base.extend(matchers);`,
};
const FILES = { vitest: 'app.test.mjs', jest: 'app.test.js', playwright: 'app.test.mjs' };

/** Each is a name, the script that is run when BAD is set, and the test's steps. */
const CASES = [
  ['blank', 'read a', 'await expect(t).toMatchScreenSnapshot({ timeoutMs: 1, quietMs: 1 })'],
  ['concealed', String.raw`printf '\033[8mbad'`, 'await t.waitForExit(); await expect(t).toMatchScreenSnapshot()'],
  ['crash', 'echo bad; kill -SEGV $$', "await t.waitForExit(); await expect(t).toMatchScreenSnapshot('named')"],
  ['failure', 'echo bad; exit 2', 'await t.exited; await expect(t.getRow(/bad|good/)).toMatchScreenSnapshot()'],
  ['usage', 'echo usage; exit 2', 'await expect(t).toHaveExited(); await expect(t).toMatchScreenSnapshot()'],
  ['inline', 'echo bad; exit 2', 'await t.exited; await expect(t).toMatchInlineScreenSnapshot()'],
];

function storedIn({ folder, read }, runner) {
  const snapshots = runner === 'playwright' ? `${FILES[runner]}-snapshots` : '__snapshots__';
  const files = existsSync(join(folder, snapshots)) ? readdirSync(join(folder, snapshots)) : [];
  const text = [FILES[runner], ...files.map((file) => join(snapshots, file))].map(read).join('');
  return [...text.matchAll(/┌ .*\s+│(\w*)/g)].map(([, word]) => word).sort();
}

for (const runner of ['vitest', 'jest']) {
  test.serial(`${runner} stores no blank screen, crash or failure, at first or with -u (slow)`, async (t) => {
    const tests = CASES.map(
      ([name, script, steps]) => `test('${name}', async () => {
        const t = await Terminal.launch('sh', ['-c', process.env.BAD ? ${JSON.stringify(script)} : 'echo good']);
        try { if (!process.env.BAD) await t.exited; ${steps}; } finally { await t.close(); }
      });`,
    );
    const project = userProject(t, [HEADS[runner], ...tests].join('\n'), FILES[runner]);
    const { output } = await project.run(runner, [], { BAD: '1' });
    for (const reason of [/screen is blank\. Wait/, /killed by SIGSEGV/, /code 2\. If that/]) t.regex(output, reason);
    t.deepEqual(storedIn(project, runner), ['usage']);
    const good = await project.run(runner, ['-u']);
    t.is(good.code, 0, good.output);
    t.is((await project.run(runner, ['-u'], { BAD: '1' })).code, 1);
    t.deepEqual(storedIn(project, runner), [...CASES.slice(1).map(() => 'good'), 'usage']);
  });
}

test.serial("under Playwright Test, a missing snapshot follows the runner's flags and retries (slow)", async (t) => {
  const source = `${HEADS.playwright} test('the menu, süß', async () => {
    const t = await Terminal.launch('sh', ['-c', process.env.SCRIPT]);
    await expect(t).toMatchScreenSnapshot();
    await expect(t).toMatchScreenSnapshot('a ${'long '.repeat(20)}name');
  });`;
  const project = userProject(t, source, FILES.playwright);
  const snapshots = join(project.folder, 'app.test.mjs-snapshots');
  let SCRIPT = 'echo menu';
  const run = async (...flags) => {
    const { code } = await project.run('playwright', ['--retries=1', ...flags], { CI: 'true', SCRIPT });
    return [code, storedIn(project, 'playwright')];
  };
  t.deepEqual(await run('--ignore-snapshots'), [0, []]);
  t.deepEqual(await run(), [1, ['menu', 'menu']]);
  rmSync(join(snapshots, readdirSync(snapshots)[0]));
  t.deepEqual(await run('--update-snapshots=missing'), [0, ['menu', 'menu']]);
  SCRIPT = 'echo bad; kill -SEGV $$';
  t.deepEqual(await run('-u', '--retries=0'), [1, ['menu', 'menu']]);
});
