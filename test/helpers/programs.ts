import test from 'ava';
import { findLibvterm } from '../../drivers/emulator/find-libvterm.js';
import { locate } from '../../scripts/test-programs.js';

const located = new Map();

export function pathOf(name) {
  if (!located.has(name)) located.set(name, name === 'libvterm' ? findLibvterm().found?.file : locate(name));
  return located.get(name);
}

/** Declares serial tests that need these programs. Without one, a test is skipped by name, or fails in CI. */
export function needing(...names) {
  const missing = names.filter((name) => name !== 'xterm' && !pathOf(name)).join(', ');
  if (!missing) return test.serial;
  if (process.env.CI === 'true') return (title) => test(title, (t) => t.fail(`${missing} could not be installed`));
  const { skip } = test;
  return (title, body) => skip(`${title} (needs ${missing})`, body);
}

export const ENGINES = ['libvterm', 'xterm'];
export const UNIX_SHELLS = ['bash', 'zsh', 'fish 3', 'fish 4'];
