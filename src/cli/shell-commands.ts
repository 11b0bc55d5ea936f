import type { Command } from 'commander';
import { messageOf } from '../../drivers/errors.js';
import { parseSize } from '../../drivers/size.js';
import { addVariable, addWords, parseCount, parseInteger } from './arguments.js';
import { placesOf } from './cp.js';
import { budgetOption, lazily, maxShellsOption, option, viaOption, withShellOptions } from './flags.js';
import type { KeptFlags } from './shell.js';

/** As `env` and `timeout` do, it tells a fault of its own from the command's exit code. */
export const REFUSED = 125;

/** Declares the subcommands of `ptyrx shell`. */
export function addShellCommands(parent: Command): void {
  // The subcommands take these over when they are made.
  parent.exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : REFUSED));
  parent.configureOutput({
    outputError(message, write) {
      if (process.argv.includes('--json')) printRefusal(message.replace(/^error: /, '').trim());
      write(message);
    },
  });
  const forTool = (
    tool: string,
    usage: string,
    description: string,
    toInput: (...words: string[]) => object,
  ): Command =>
    parent
      .command(usage)
      .description(description)
      .option('--json', "print the MCP tool's structured reply")
      .addOption(budgetOption())
      .addOption(viaOption())
      .action(async function (this: Command) {
        const { callTool } = await import('./shell.js');
        const flags = this.opts<KeptFlags>();
        try {
          process.exitCode = await callTool(tool, toInput(...this.args), flags);
        } catch (error) {
          if (flags.json) printRefusal(messageOf(error));
          throw error;
        }
      });
  const named = (shell: string): object => ({ shell });

  const run = forTool('run', 'run <name> <command>', 'run a command in a named shell', (shell, command) => ({
    shell,
    command,
  }));
  withShellOptions(waiting(run))
    .option('--open', 'open the shell if its name is new; main needs no flag, and --via opens one too')
    .addOption(maxShellsOption())
    .option('--cwd <folder>', 'where to run it, for this command only')
    .addOption(option('--env <NAME=VALUE>', 'a variable, for this command only; can be repeated', addVariable))
    .option('--stdin', 'give it our standard input')
    .option('--stderr <how>', '"separate" keeps its standard error apart from its text, until it ends')
    .option('--no-tty', 'run it as a script would, on a pipe')
    .option('--notify <regexp>', "later replies quote the job's lines that match, as they do its errors")
    .addOption(option('--kill-after-ms <ms>', 'stop it after this long, even if nobody waits', parseCount))
    .option('--background', 'run it as a job, and leave the shell free')
    .option('--detach', 'run it as a job with no terminal, which outlives the shell and the keeper');
  const send = forTool('send', 'send <name> [text]', 'type at the running command, and wait', (shell, text) => ({
    shell,
    text,
  }));
  targeted(waiting(send))
    .addOption(
      option('--keys <keys>', 'keys to press after the text, such as "ArrowDown Enter"; can be repeated', addWords),
    )
    .option('--paste', 'paste the text instead of typing it');
  targeted(waiting(forTool('wait', 'wait [name]', 'go on waiting for the running command', named))).option(
    '--any',
    'wait for the first job that ends, asks or matches; of all shells, if none is named',
  );
  targeted(forTool('screen', 'screen <name>', 'print the screen', named));
  targeted(forTool('interrupt', 'interrupt <name>', 'stop the running command', named));
  targeted(forTool('background', 'background <name>', 'let the running command go on as a job', named));
  targeted(
    forTool('enter', 'enter <name> [inner-name]', 'name the shell that the command has started', (shell, name) => ({
      shell,
      name,
    })),
  ).addOption(maxShellsOption());
  forTool('cp', 'cp <from> <to>', 'copy a file; NAME:PATH is a path in a named shell', (from, to) => ({
    places: placesOf(from, to),
  }));
  forTool('list_shells', 'list', "list this project's shells", () => ({})).alias('list_shells');
  forTool('close_shell', 'close <name>', 'end a shell, and all that runs in it', named).alias('close_shell');
  forTool('resize', 'resize <name> <COLSxROWS>', "change the size of a shell's terminal", (shell, size) => ({
    shell,
    ...parseSize(size),
  }));
  forTool('read_output', 'read_output <id>', "print a page of a command's whole text", (id) => ({ id: parseCount(id) }))
    .addOption(option('--line <number>', 'the first line; a negative number counts from the end', parseInteger))
    .addOption(option('--count <lines>', 'at most this many', parseCount))
    .addOption(option('--column <number>', 'where to start in a line that is too long for a page', parseCount));
  forTool('search_output', 'search_output <id> <regexp>', "find lines in a command's whole text", (id, pattern) => ({
    id: parseCount(id),
    pattern,
  }))
    .option('--ignore-case')
    .addOption(option('--context <lines>', 'how many lines to give before and after each', parseCount))
    .addOption(option('--line <number>', 'the line to start at', parseCount));
  targeted(parent.command('attach <name>'))
    .description('watch a shell, and type at its running command; Ctrl+] detaches')
    .option('--read-only', 'only watch')
    .addOption(viaOption())
    .action(lazily(async () => (await import('./attach.js')).attach));
}

function printRefusal(error: string): void {
  process.stdout.write(`${JSON.stringify({ error })}\n`);
}

function waiting(command: Command): Command {
  return command
    .addOption(option('--timeout <ms>', 'how long to wait; the command goes on after that', parseCount))
    .option('--pattern <regexp>', 'return as soon as new output matches')
    .addOption(
      option(
        '--until <reasons>',
        'which of input, password and fullscreen may end the wait; "completed" lets none',
        (text) => text.split(/[ ,]+/),
      ),
    );
}

function targeted(command: Command): Command {
  return command.addOption(
    option('--id <id>', 'a command or job; by default the running command, or else the latest', parseCount),
  );
}
