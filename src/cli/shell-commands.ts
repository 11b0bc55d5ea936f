import type { Command } from 'commander';
import { parseCount, parseWords } from './arguments.js';
import { lazily, option, viaOption, withShellOptions } from './flags.js';
import type { KeptFlags } from './shell.js';

/** Declares the subcommands of `ptyrx shell`. */
export function addShellCommands(parent: Command): void {
  const forTool = (tool: string, usage: string, description: string, second?: string): Command =>
    parent
      .command(usage)
      .description(description)
      .option('--json', "print the MCP tool's structured reply")
      .addOption(option('--budget <characters>', 'the longest reply', parseCount).default(20_000))
      .action(async function (this: Command) {
        const [shell, word] = this.args;
        const { callTool } = await import('./shell.js');
        process.exitCode = await callTool(tool, { shell, ...(second && { [second]: word }) }, this.opts<KeptFlags>());
      });
  const waiting = (command: Command): Command =>
    command
      .addOption(option('--timeout <ms>', 'how long to wait; the command goes on after that', parseCount))
      .option('--pattern <regexp>', 'return as soon as new output matches');
  const targeted = (command: Command): Command =>
    command.addOption(option('--id <id>', 'a background job', parseCount)).addOption(viaOption());

  withShellOptions(
    waiting(forTool('run', 'run <name> <command>', 'run a command, in a new shell if need be', 'command')),
  ).option('--background', 'run it as a job, and leave the shell free');
  targeted(waiting(forTool('send', 'send <name> [text]', 'type at the running command, and wait', 'text')))
    .addOption(option('--keys <keys>', 'keys to press after the text, such as "ArrowDown Enter"', parseWords))
    .option('--paste', 'paste the text instead of typing it');
  targeted(waiting(forTool('wait', 'wait <name>', 'go on waiting for the running command')));
  targeted(forTool('screen', 'screen <name>', 'print the screen'));
  targeted(forTool('interrupt', 'interrupt <name>', 'stop the running command'));
  forTool('list_shells', 'list', "list this project's shells").addOption(viaOption());
  forTool('close_shell', 'close <name>', 'end a shell, and all that runs in it').addOption(viaOption());
  parent
    .command('attach <name>')
    .description('watch a shell, and type at its running command; Ctrl+] detaches')
    .option('--read-only', 'only watch')
    .addOption(viaOption())
    .action(lazily(async () => (await import('./attach.js')).attach));
}
