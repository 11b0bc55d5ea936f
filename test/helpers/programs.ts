import { execFileSync } from 'node:child_process';
import { accessSync, constants, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import test from 'ava';
import { findLibvterm } from '../../drivers/emulator/find-libvterm.js';
import { locate } from '../../scripts/test-programs.js';

/** Their tests are slow ones, which keeps `npm test` short. It has a near relative of each. */
const COSTLY = ['fish 3', 'ash', 'busybox', 'pwsh', 'sshd'];

const located = new Map();
if (process.env.PTYRX_TEST_BASH) useBash(resolve(process.env.PTYRX_TEST_BASH));

export function pathOf(name) {
  if (name === 'ash' && !located.has(name)) located.set(name, locate('busybox') && linkAs('ash', locate('busybox')));
  if (!located.has(name)) located.set(name, name === 'libvterm' ? findLibvterm().found?.file : locate(name));
  return located.get(name);
}

/** Declares serial tests that need these programs. Without one, a test is skipped by name, or fails in CI. */
export function needing(...names) {
  const missing = names.filter((name) => name !== 'xterm' && name !== 'builtin' && !pathOf(name)).join(', ');
  if (!missing && names.some((name) => COSTLY.includes(name)))
    return (title, body) => test.serial(title.endsWith('(slow)') ? title : `${title} (slow)`, body);
  if (!missing) return test.serial;
  if (process.env.CI === 'true') return (title) => test(title, (t) => t.fail(`${missing} could not be installed`));
  const { skip } = test;
  return (title, body) => skip(`${title} (needs ${missing})`, body);
}

/** Like `needing`, for tests that also need what only Linux shows of a process. */
export function onLinux(...names) {
  return process.platform === 'linux' ? needing(...names) : needing('/proc');
}

/** The major version of the bash under test. */
export function bashVersion() {
  return Number(execFileSync(pathOf('bash'), ['-c', 'echo $BASH_VERSINFO'], { encoding: 'utf8' }));
}

/** Also puts it first on PATH, which is where `via` looks for bash. */
function useBash(file) {
  accessSync(file, constants.X_OK);
  located.set('bash', linkAs('bash', file));
  process.env.PATH = `${dirname(located.get('bash'))}${delimiter}${process.env.PATH}`;
}

/** The path of a program under another name. */
export function linkAs(name, file) {
  const folder = mkdtempSync(join(tmpdir(), `test-${name}-`));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  symlinkSync(file, join(folder, name));
  return join(folder, name);
}

export const ENGINES = ['libvterm', 'xterm'];
export const UNIX_SHELLS = ['bash', 'zsh', 'fish 3', 'fish 4'];
export const PLAIN_SHELLS = ['dash', 'ash'];
