import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createTools } from 'ptyrx/tools';
import { heading, row } from './measure.js';

const BUDGET = 4000;
const BIN = fileURLToPath(new URL('../node_modules/.bin', import.meta.url));
const range = (length) => Array.from({ length }, (_, index) => index + 1);

/** Each has its fault halfway, among names that only sound like one. `first` is the first line that reports it. */
const FAILURES = {
  'gcc, under `make -k`': {
    files: {
      Makefile: `all: ${range(160)
        .map((n) => `error_${n}.o`)
        .join(' ')}\nCFLAGS = -Wall -Werror=return-type\n`,
      ...Object.fromEntries(
        range(160).map((n) => [`error_${n}.c`, `int f${n}(void) { int error; return ${n === 80 ? 'absent' : n}; }\n`]),
      ),
    },
    command: 'make -k',
    first: /error_80\.c:1:\d+: error: .absent. undeclared/,
  },
  'tsc, with `--build --verbose`': {
    files: {
      'tsconfig.json': JSON.stringify({
        files: [],
        references: range(120).map((n) => ({ path: `./tsconfig.${n}.json` })),
      }),
      ...Object.fromEntries(
        range(120).flatMap((n) => [
          [
            `tsconfig.${n}.json`,
            JSON.stringify({ files: [`errors${n}.ts`], compilerOptions: { composite: true, lib: ['es5'], types: [] } }),
          ],
          [`errors${n}.ts`, `export const a: number = ${n === 60 ? '"text"' : n};\n`],
        ]),
      ),
    },
    command: `'${BIN}/tsc' --build --verbose --pretty false`,
    first: /errors60\.ts.*error TS2322/,
  },
  'pytest, with `-v`': {
    files: {
      'test_errors.py': range(600)
        .map((n) => `def test_error_${n}():\n    assert ${n} != 300\n`)
        .join(''),
    },
    command: 'python3 -m pytest -v --tb=no -rN',
    first: /test_error_300 FAILED/,
  },
  'vitest, with the verbose reporter': {
    files: {
      'errors.test.js': range(600)
        .map((n) => `test('throws an Error: ${n}', () => expect(${n}).not.toBe(300));\n`)
        .join(''),
    },
    command: `'${BIN}/vitest' run --globals --reporter verbose`,
    first: /× .*throws an Error: 300/,
  },
};

/** Whether the first reply to a long, failing run shows its first error. It needs gcc, make and pytest. */
export async function failures() {
  heading('Failures', 'Program', 'Lines', 'The first error is in line', `In a reply of ${BUDGET} characters`);
  for (const [title, { files, command, first }] of Object.entries(FAILURES)) {
    const cwd = mkdtempSync(join(tmpdir(), 'ptyrx-failure-'));
    const set = createTools({ shell: 'bash', cwd });
    const call = async (name, input) => (await set.tools.find((tool) => tool.name === name).call(input)).structured;
    try {
      for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
      const { text } = await call('run', { command, budget: BUDGET, until: [], timeoutMs: 300_000 });
      const { matches } = await call('search_output', { pattern: first.source });
      const { totalLines } = await call('read_output', { count: 1 });
      const isShown = new RegExp(`^${matches[0]?.line}: .*${first.source}`, 'm').test(text);
      row(title, totalLines, matches[0]?.line, isShown ? 'Shown, with that number' : 'Missing');
      if (!isShown) console.error(text);
      if (!isShown) process.exitCode = 1;
    } finally {
      await set.close();
      rmSync(cwd, { recursive: true });
    }
  }
}
