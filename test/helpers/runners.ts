import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import './built.js';
import { execute, ROOT, scratchFolder } from './system.js';

const COMMANDS = {
  vitest: ['vitest/vitest.mjs', 'run'],
  jest: ['jest/bin/jest.js'],
  playwright: ['@playwright/test/cli.js', 'test'],
};

/** A user's project, with the built package installed, one test file and no settings. */
export function userProject(t, source, file = 'app.test.js') {
  const folder = scratchFolder(t);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/ptyrx'));
  for (const name of ['vitest', '@jest', '@playwright', '@types', 'expect'])
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  writeFileSync(join(folder, file), source);
  return {
    folder,
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    async run(runner, flags = [], env = {}) {
      const [script, ...args] = COMMANDS[runner];
      // Both runners tell CI by many variables, so the host's are all left out.
      const none = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
      const { PATH, HOME, PTYRX_LIBVTERM } = process.env;
      const { code, stdout, stderr } = await execute(
        process.execPath,
        [join(ROOT, 'node_modules', script), ...args, ...flags],
        { cwd: folder, env: { ...none, PATH, HOME, PTYRX_LIBVTERM, ...env } },
      );
      return { code, output: stripVTControlCharacters(stdout + stderr) };
    },
  };
}
