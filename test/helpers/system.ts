import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** With this flag, Node loads our TypeScript as the tests do. */
export const WITH_TYPESCRIPT = `--import=${new URL('../../scripts/typescript/register.js', import.meta.url)}`;

export function fixture(name) {
  const text = readFileSync(join(ROOT, 'test/fixtures', name), 'utf8');
  return name.endsWith('.jsonl')
    ? text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
    : JSON.parse(text);
}

export function scratchFolder(t) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ptyrx test ')));
  t.teardown(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A zombie that waits for init to collect it is not alive. */
export async function isAlive(pid) {
  const { stdout } = await execute('ps', ['-o', 'stat=', '-p', String(pid)]);
  return /^\s*[^Z\s]/.test(stdout);
}

/** Runs a program to its end, with `input` as all of its standard input. */
export function execute(file, args, { input = '', env, ...options } = {}) {
  return new Promise((resolve) => {
    const settings = { maxBuffer: 2 ** 28, env: { ...process.env, ...env }, ...options };
    const child = execFile(file, args, settings, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Runs an ES module, which can import the source as ptyrx, in a process of its own. */
export function runScript(source, options = {}) {
  return execute(process.execPath, ['--expose-gc', WITH_TYPESCRIPT, '--input-type=module', '-e', source], {
    cwd: ROOT,
    ...options,
  });
}
