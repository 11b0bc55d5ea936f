import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tsImport } from 'tsx/esm/api';
import { plainLoop, TIMEOUT_MS, withShell } from './plain-loop.js';
import { sudo } from './sudo.js';

const { programs } = await tsImport('../trials/text-programs.ts', import.meta.url);
const { freePort, startSshServer } = await tsImport('../../test/helpers/ssh-server.ts', import.meta.url);

const PACKAGES = ['ora@8.2.0', '@clack/prompts@1.9.0', 'inquirer@12.11.1', 'vite@6.4.6'];
const DOWN = '\x1b[B';
const WIZARD = {
  says: /made demo with blue, true/,
  answers: [
    [/Name\?/, 'demo\n'],
    [/Colour\?/, `${DOWN}\n`],
    [/Install\?/, '\n'],
  ],
};

/** Each is given an empty folder, inside the one that has the packages. */
export const WORK = {
  '`apt-get install -y` of 12 packages': (folder) => plainLoop(folder, programs.apt(folder)),
  '`npm install` of 8 packages': (folder) => plainLoop(folder, programs.npm(folder)),
  'An ora spinner, for 4 s': (folder) => plainLoop(folder, { command: 'node ../ora-spinner.mjs', says: /Built/ }),
  'A clack spinner, for 4 s': (folder) => plainLoop(folder, { command: 'node ../clack-spinner.mjs', says: /Built/ }),
  'A build over `ssh`, with 6 short and 2 long pauses': ssh,
  'A clack wizard of 3 questions': (folder) => plainLoop(folder, { command: 'node ../clack-wizard.mjs', ...WIZARD }),
  'An inquirer wizard of 3 questions': (folder) =>
    plainLoop(folder, { command: 'node ../inquirer-wizard.mjs', ...WIZARD }),
  '`git rebase -i` in vim, with a reword': rebase,
  '`sudo apt-get remove`: a password and `[Y/n]`': (folder) => sudo(folder, programs.apt),
  'Start vite in the background, fetch a page, stop it': vite,
};

export function installPackages(folder) {
  cpSync(new URL('programs', import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', ...PACKAGES], { cwd: folder });
}

async function ssh(folder) {
  const server = await startSshServer();
  try {
    const words = server.via().filter((word) => word !== '-tt');
    const steps = 'for step in 1 2 3; do echo "compiling $step"; sleep 0.7; done';
    const build = `${steps}; printf "linking... "; sleep 4; echo ok; sleep 4; ${steps}; echo built`;
    const command = [...words, build].map((word) => `'${word}'`).join(' ');
    return await plainLoop(folder, { command, says: /built\n/, longPauses: 2 });
  } finally {
    await server.stop();
  }
}

function rebase(folder) {
  const git = (...args) => execFileSync('git', args, { cwd: folder, stdio: 'pipe' });
  git('init');
  git('config', 'user.name', 'Trial');
  git('config', 'user.email', 'trial@example.com');
  for (const name of ['first', 'second', 'third']) {
    writeFileSync(join(folder, name), name);
    git('add', name);
    git('commit', '-m', `Add ${name}`);
  }
  return plainLoop(folder, {
    command: 'GIT_EDITOR=vim git rebase -i HEAD~2 && git log --format=%s',
    says: /Add third\nReworded\nAdd first/,
    answers: [
      [/^pick \w+ .*Add second/m, ':1s/pick/reword/|wq\n'],
      [/Please enter the commit message/, ':1s/.*/Reworded/|wq\n'],
    ],
  });
}

async function vite(folder) {
  writeFileSync(join(folder, 'index.html'), '<h1>Served</h1>');
  const port = await freePort();
  return withShell(folder, async (shell) => {
    const replies = [];
    const waitFor = async (reason, command, options) => {
      do replies.push(await command.wait({ timeoutMs: TIMEOUT_MS, ...options }));
      while (![reason, 'completed', 'timeout'].includes(replies.at(-1).reason));
      assert.equal(replies.at(-1).reason, reason, command.screen.text());
    };
    const server = shell.start(`../node_modules/.bin/vite --host 127.0.0.1 --port ${port}`, { background: true });
    await waitFor('pattern', server, { pattern: 'Local:' });
    const page = shell.start(`curl -sS --noproxy '*' http://127.0.0.1:${port}/`);
    await waitFor('completed', page);
    assert.match((await page.result).text, /<h1>Served/);
    void server.interrupt();
    await waitFor('completed', server, { until: [] });
    return { replies, allowed: 3 };
  });
}
