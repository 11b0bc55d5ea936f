import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Shell } from 'ptyrx';
import { pathOf } from './programs.js';
import { scratchFolder } from './system.js';

const RC_FILES = {
  bash: '.bashrc',
  dash: '.shrc',
  ash: '.shrc',
  zsh: '.zshrc',
  fish: '.config/fish/config.fish',
  pwsh: '.config/powershell/Microsoft.PowerShell_profile.ps1',
};

export function familyOf(name) {
  return name.split(' ')[0];
}

/** A shell whose HOME and cwd are an empty folder. `rcText` is the content of the user's rc file. */
export async function openShell(t, name = 'bash', { rcText, env, ...options } = {}) {
  const home = scratchFolder(t);
  // With this folder there, fish does not set about reading every manual page in the background.
  for (const base of ['.local/share', '.cache'])
    mkdirSync(join(home, base, 'fish/generated_completions'), { recursive: true });
  if (rcText !== undefined) {
    const file = join(home, RC_FILES[familyOf(name)]);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, rcText);
  }
  const unset = { ZDOTDIR: undefined, XDG_CONFIG_HOME: undefined, XDG_DATA_HOME: undefined, XDG_CACHE_HOME: undefined };
  const shell = await Shell.open({
    shell: pathOf(name),
    cwd: home,
    rc: rcText !== undefined,
    startTimeoutMs: 60_000,
    env: { HOME: home, LANG: 'C.UTF-8', ENV: join(home, '.shrc'), ...unset, ...env },
    ...options,
  });
  t.teardown(() => shell.close());
  return { shell, home };
}

/** Runs steps in the form of fixtures/shell.json. */
export async function checkSteps(t, { shell, home }, steps) {
  for (const { run, matches, exitCode, cwd, ...exact } of steps) {
    const result = await shell.run(run);
    const message = `${run.slice(0, 200)} gave ${JSON.stringify(result.output.slice(0, 400))}`;
    if (exitCode === 'nonzero') t.not(result.exitCode, 0, message);
    else if (exitCode !== undefined) t.is(result.exitCode, exitCode, message);
    if (matches) t.regex(result.text, new RegExp(matches), message);
    if (cwd) t.is(result.cwd, cwd.replace('~', home), message);
    for (const [key, value] of Object.entries(exact)) t.is(result[key], value, message);
  }
}
