import { findLibvterm } from '../../drivers/emulator/find-libvterm.js';
import { ensureLibvterm } from '../../drivers/emulator/install-libvterm.js';
import { messageOf } from '../../drivers/errors.js';
import { findProgram } from '../../drivers/process/find-program.js';
import type { ShellName } from '../../drivers/shell/dialects/dialect.js';
import { SHELL_NAMES } from '../../drivers/shell/dialects/dialects.js';
import { libvterm, protocolEngine } from '../../operators/engines/on-engine.js';
import { Shell } from '../shell/shell.js';
import { version } from '../version.js';

const VERSION_COMMANDS: Partial<Record<ShellName, string>> = {
  bash: 'echo $BASH_VERSION',
  zsh: 'echo $ZSH_VERSION',
  fish: 'echo $version',
  pwsh: '"$($PSVersionTable.PSVersion)"',
};

export function setup(): number {
  console.log(`libvterm 0.3: ${ensureLibvterm(console.error)}`);
  return 0;
}

/** Exits with 1 when the engine that PTYRX_ENGINE names is missing, or no shell works. */
export async function doctor(): Promise<number> {
  console.log(`ptyrx ${version()} on Node ${process.versions.node}, ${process.platform} ${process.arch}\n`);
  const hasEngine = reportEngine();
  console.log('\nShells');
  const reports = await Promise.all(SHELL_NAMES.filter((name) => name !== 'dash' && name !== 'ash').map(tryShell));
  for (const { name, line } of reports) console.log(`  ${name.padEnd(5)} ${line}`);
  return hasEngine && reports.some(({ works }) => works) ? 0 : 1;
}

function reportEngine(): boolean {
  const { found, passedOver } = findLibvterm();
  let works = true;
  try {
    const name = protocolEngine(process.env.PTYRX_ENGINE || undefined) === libvterm ? 'libvterm' : 'xterm';
    console.log(`Engine: builtin. vtermdriver uses ${name}.`);
  } catch (error) {
    works = false;
    console.log(`Engine: builtin. vtermdriver has none. ${messageOf(error)}`);
  }
  console.log(`libvterm 0.3: ${found?.file ?? 'not found'}`);
  for (const { file, reason } of passedOver) console.log(`  passed over ${file}: ${reason}`);
  if (!found && process.env.PTYRX_LIBVTERM)
    console.log('  Correct PTYRX_LIBVTERM, or unset it and run `npx ptyrx setup`.');
  else if (!found) console.log('  To get it, run `npx ptyrx setup`, or name its file in PTYRX_LIBVTERM.');
  return works;
}

async function tryShell(name: ShellName): Promise<{ name: string; line: string; works: boolean }> {
  const file = findProgram(name);
  if (!file) return { name, line: 'not found on the PATH. Install it to use it.', works: false };
  try {
    const shell = await Shell.open({ shell: name });
    const { text } = await shell.run(VERSION_COMMANDS[name] ?? ':').result.finally(() => shell.close());
    return { name, line: text ? `${file}, version ${text.trim()}` : file, works: true };
  } catch (error) {
    return { name, line: `${file} does not work: ${messageOf(error)}`, works: false };
  }
}
