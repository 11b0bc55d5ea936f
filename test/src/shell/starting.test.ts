import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { needing } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { scratchFolder } from '../../helpers/system.js';

const FISH = '.config/fish/config.fish';
const PWSH = '.config/powershell/Microsoft.PowerShell_profile.ps1';
const via = ['env'];

async function openWith(t, name, files, { env, ...options } = {}) {
  const HOME = scratchFolder(t);
  for (const base of ['.local/share', '.cache'])
    mkdirSync(join(HOME, base, 'fish/generated_completions'), { recursive: true });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(HOME, file)), { recursive: true });
    writeFileSync(join(HOME, file), `${text}\n`);
  }
  return (await openShell(t, name, { rc: true, startTimeoutMs: 12_000, env: { HOME, ...env }, ...options })).shell;
}

const add = (letter) => `export SEEN="$SEEN"${letter} PAGER=less`;
const nested = { '.profile': `${add('p')}; . ~/.bashrc`, '.bashrc': add('r') };
const zsh = { '.zshenv': add('e'), '.zprofile': add('p'), '.zshrc': add('r'), '.zlogin': add('l') };
const fish = { [FISH]: 'status is-login; and set -gx SEEN "$SEEN"p; set -gx PAGER less' };
for (const [title, name, files, options, expected] of [
  ['a profile that reads the rc file', 'bash', nested, {}, 'pr cat'],
  ['the same, with via', 'bash', nested, { via }, 'pr cat'],
  ['only the first profile', 'bash', { ...nested, '.bash_profile': add('b') }, {}, 'br cat'],
  ['no rc file', 'bash', { ...nested, '.profile': add('p') }, { rc: false }, 'p cat'],
  ['a pager from env', 'bash', nested, { env: { PAGER: 'more' } }, 'pr more'],
  ['all files', 'zsh', zsh, {}, 'eprl cat'],
  ['a profile that reads the rc file', 'zsh', { ...zsh, '.zprofile': '. ~/.zshrc' }, {}, 'erl cat'],
  ['its configuration', 'fish 3', fish, {}, 'p cat'],
  ['its configuration', 'fish 4', fish, { rc: false }, 'p cat'],
  ['both profiles (slow)', 'pwsh', { '.profile': add('p'), [PWSH]: '$env:SEEN += "r"' }, {}, 'pr cat'],
]) {
  needing(name)(`login in ${name}: ${title}`, async (t) => {
    const shell = await openWith(t, name, files, { login: true, ...options });
    t.is((await shell.run(`sh -c 'echo $SEEN $PAGER'`)).text, `${expected}\n`);
    if (name === 'bash') t.is((await shell.run('trap -p DEBUG; [[ -o functrace ]] || echo off')).text, 'off\n');
  });
}

for (const [title, name, files, options] of [
  ['bash', 'bash', { '.bashrc': "read -p 'Update? '" }],
  ['zsh', 'zsh', { '.zshrc': 'read -q "?Update? "' }],
  ['fish 3 (slow)', 'fish 3', { [FISH]: 'read -P "Update? " answer' }],
  ['fish 4 (slow)', 'fish 4', { [FISH]: 'read -n1 -P "Update? " answer' }],
  ['via (slow)', 'bash', { '.bashrc': "read -n1 -p 'Update? '; sleep 1.5" }, { via }],
]) {
  needing(name)(`a question in an rc file gets the end of input: ${title}`, async (t) => {
    t.is((await (await openWith(t, name, files, options)).run('echo up')).text, 'up\n');
  });
}

for (const [title, name, files, message, options] of [
  ['exec in bash', 'bash', { '.bashrc': 'exec sleep 600' }, /ran exec/],
  ['exec in zsh', 'zsh', { '.zshrc': 'exec sh -i' }, /ran exec/],
  ['exec in fish', 'fish 4', { [FISH]: 'exec sh -i' }, /ran exec/],
  ['exec with via (slow)', 'bash', { '.bashrc': 'exec sh -i' }, /run exec/, { via }],
  ['a stubborn question (slow)', 'bash', { '.bashrc': "until read -p 'Update? '; do :; done" }, /asks.*│ Update/s],
  ['the same with via (slow)', 'bash', { '.bashrc': "until read -p 'Update? '; do :; done" }, /asks/, { via }],
  ['Read-Host (slow)', 'pwsh', { [PWSH]: 'Read-Host Update' }, /asks.*│ Update/s],
  ['a full screen (slow)', 'bash', { '.bashrc': "printf '\\033[?1049h'; cat" }, /full-screen/, { via }],
]) {
  needing(name)(`an rc file that keeps the shell from starting is named: ${title}`, async (t) => {
    await t.throwsAsync(openWith(t, name, files, options), { code: 'START_FAILED', message });
  });
}

const names = ['bash', 'zsh', 'fish 3', 'fish 4', 'pwsh'];
needing(...names)('an rc file that only takes its time is left alone (slow)', async (t) => {
  const rcText = 'printf loading; sleep 2';
  const ticking = openShell(t, 'bash', { via, rcText: 'for i in 1 2 3 4; do sleep 1.05; printf .; done' });
  const opened = await Promise.all([ticking, ...names.map((name) => openShell(t, name, { rcText, login: true }))]);
  for (const { shell } of opened) t.is((await shell.run('echo up')).text, 'up\n');
});

test.serial("the host's terminal stays out unless env sets it, and a missing locale is supplied", async (t) => {
  const before = process.env;
  t.teardown(() => {
    process.env = before;
  });
  process.env = { PATH: before.PATH, TMUX: 'a', KITTY_WINDOW_ID: '1', STY: 'b', LINES: '7' };
  const show = `sh -c 'echo "[$TMUX$KITTY_WINDOW_ID$STY]" $(env | grep -c ^LINES=7) $(locale charmap)'`;
  const env = { STY: 'mine', LANG: undefined };
  for (const options of [{}, { via }]) {
    const { shell } = await openShell(t, 'bash', { env, ...options });
    t.is((await shell.run(show)).text, '[mine] 0 UTF-8\n');
  }
  const terminal = await Terminal.launch('sh', ['-c', show]);
  await terminal.exited;
  t.is(terminal.screen.text().trim(), '[] 0 UTF-8');
});
