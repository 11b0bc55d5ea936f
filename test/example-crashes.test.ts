import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import './helpers/built.js';
import { needing, pathOf } from './helpers/programs.js';
import { execute, ROOT } from './helpers/system.js';

const HELPER = new URL('helpers/crash-steps.js', import.meta.url).pathname;
const VITEST = {
  args: (file) => ['node_modules/vitest/vitest.mjs', 'run', '-u', '--reporter=tap-flat', '--root', dirname(file)],
  declare: 'atEachStep(test, (run) => ({ launch }) => run({ launch }))',
};
const AVA = {
  args: (file) => ['node_modules/ava/entrypoints/cli.mjs', '--tap', '--serial', '--timeout=2m', file],
  declare: 'atEachStep(test, (run) => run)',
};
const NODE = { args: (file) => ['--test', '--test-reporter=tap', file], declare: AVA.declare };

/** Each statement that awaits an action or an assertion is a step. */
function withSteps(source, declare) {
  const lines = source
    .split('\n')
    .map((line, index) => line.replace(/^ +(?=(if \(\S+\) )?await )/, `await reach('line ${index + 1}'); `));
  const body = lines
    .join('\n')
    .replace(/^ *test\(/gm, `${declare}(`)
    // The verdict does not depend on the emulator, so the first one stands for all.
    .replace('Object.entries(EMULATORS)', '$&.slice(0, 1)');
  return `import { atEachStep, reach } from ${JSON.stringify(decodeURIComponent(HELPER))};\n${body}`;
}

function crashes(name, { args, declare }, programs = []) {
  needing(...programs)(`each test of ${name} fails if its program crashes at any step (slow)`, async (t) => {
    // The copy is inside the project, so that it finds the same packages.
    mkdirSync(join(ROOT, 'coverage'), { recursive: true });
    const copy = mkdtempSync(join(ROOT, 'coverage/crashes-'));
    t.teardown(() => rmSync(copy, { recursive: true }));
    cpSync(join(ROOT, 'examples'), copy, { recursive: true });
    const [file, CRASH_LOG] = [join(copy, name), join(copy, 'log')];
    writeFileSync(file, withSteps(readFileSync(file, 'utf8'), declare));
    writeFileSync(CRASH_LOG, '');
    const PATH = [process.env.PATH, ...programs.map((one) => dirname(pathOf(one)))].join(delimiter);
    const [first, ...rest] = args(file);
    const { stdout, stderr } = await execute(process.execPath, [first.replace(/^node_m/, `${ROOT}/$&`), ...rest], {
      cwd: copy,
      env: { NODE_V8_COVERAGE: '', CRASH_LOG, PATH },
    });

    const log = readFileSync(CRASH_LOG, 'utf8');
    const cases = [...stdout.matchAll(/^(ok|not ok) .*(<.+, at .+>)/gm)];
    t.true(cases.length > 4 && log.includes('killed'), stdout + stderr);
    // A case must reach its step, or it has failed for another reason. A program that had already ended cannot crash.
    const wrong = cases.filter(
      ([, verdict, title]) => !log.includes(`ended ${title}`) && (verdict === 'ok' || !log.includes(`killed ${title}`)),
    );
    t.deepEqual(
      wrong.map(([line]) => line),
      [],
    );
    t.log(`${log.match(/^killed/gm).length} crashes`);
  });
}

crashes('menu-ava.js', AVA);
crashes('menu-node-test.js', NODE);
crashes('ink/tasks.test.js', VITEST);
crashes('panes/panes.test.js', VITEST, ['whiptail', 'git', 'lazygit']);
