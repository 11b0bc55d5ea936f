#!/usr/bin/env node
// Each command loads its own module, so that none pays for the others' dependencies.
import { Command, Option } from 'commander';
import { errnoOf, messageOf } from '../../drivers/errors.js';
import { parseSize } from '../../drivers/size.js';
import { version } from '../version.js';
import { addWords, parseCount, parseDecimal, parsePositive } from './arguments.js';
import {
  budgetOption,
  lazily,
  maxShellsOption,
  option,
  sizeOption,
  withPictureOptions,
  withPlaceOptions,
  withShellOptions,
} from './flags.js';
import { addShellCommands, REFUSED } from './shell-commands.js';

const program = new Command('ptyrx')
  .description('See a terminal as a person does.')
  .version(version())
  .enablePositionalOptions();

withPlaceOptions(withShellOptions(program.command('run')))
  .description('run commands in one shell, and exit with the code of the last')
  .argument('<command...>', 'each argument is one command, so quote it: "echo hi"')
  .option('--stdin', 'pipe standard input to the commands, instead of answering questions from it')
  .option('--no-tty', 'run them as a script would: output goes to a pipe, and the input is empty without --stdin')
  .option('--json', 'print one JSON result for each command, a line each')
  .addOption(option('--timeout <ms>', 'interrupt a command that runs longer', parseCount))
  .action(lazily(async () => (await import('./run.js')).run));

withPictureOptions(program.command('screen'))
  .description("print a program's final screen, or that of a recording or raw log")
  .usage('[options] (-- PROGRAM [ARGUMENTS...] | FILE)')
  .argument('<program-or-file>')
  .argument('[arguments...]')
  .option('--json', 'print the capture of the vtermdriver protocol instead of the text')
  .option('--svg <file>', 'also write an SVG picture')
  .option('--png <file>', 'also write a PNG picture')
  .option('--timing <file>', 'the timing file of a log that `script` wrote')
  .addOption(option('--at <seconds>', 'show a recording as it was at this time', parseDecimal))
  .addOption(sizeOption())
  .addOption(new Option('--emulator <name>', "use this in place of ptyrx's own model").choices(['libvterm', 'xtermjs']))
  .option('--wait-for <text>', 'take the screen once it shows this text, instead of at the exit')
  .addOption(option('--keys <keys>', 'keys to press first, such as "ArrowDown Enter"; other words are typed', addWords))
  .addOption(option('--timeout <ms>', 'how long each wait may take', parseCount).default(30_000))
  .action(lazily(async () => (await import('./screen.js')).showScreen));

program
  .command('commands')
  .description('list the commands in a recording or raw terminal log')
  .argument('<file>', 'or - for standard input')
  .option('--json', 'print one JSON segment for each command, a line each')
  .option('--nonce <nonce>', 'trust only the marks that have it')
  .action(lazily(async () => (await import('./commands.js')).listCommands));

program
  .command('record')
  .description('run a program, and write an asciicast of it, or a tape if FILE ends in .tape')
  .usage('[options] FILE [-- PROGRAM [ARGUMENTS...]]')
  .argument('<file>')
  .argument('[program...]', '(default: $SHELL)')
  .option('--force', 'replace the file if it exists')
  .addOption(sizeOption())
  .action(lazily(async () => (await import('./record.js')).recordProgram));

program
  .command('play')
  .description('run a tape, and write its outputs; like a script, a tape runs commands')
  .argument('<tape>')
  .option('--check', 'only read the tape, and report its mistakes')
  .action(lazily(async () => (await import('./play.js')).play));

program
  .command('test')
  .description('run tapes as tests, side by side')
  .argument('<path...>', 'tapes, and folders of them')
  .option('-u, --update', 'store the snapshots that are missing or differ')
  .option('--junit <file>', "also write a report in JUnit's XML")
  .action(lazily(async () => (await import('./test.js')).testTapes));

withPictureOptions(program.command('render'))
  .description('make an animated SVG or a GIF of a recording')
  .argument('<recording>', 'an asciicast, a ttyrec or a log with --timing, or - for standard input')
  .argument('<out>', 'a file that ends in .svg or .gif')
  .option('--timing <file>', 'the timing file of a log that `script` wrote')
  .addOption(option('--speed <factor>', '2 plays twice as fast (default: 1)', parsePositive))
  .addOption(
    option('--max-pause <seconds>', "cut each pause to this (default: the recording's idle limit)", parsePositive),
  )
  .addOption(option('--size <COLSxROWS>', "the terminal's size, for a recording that has none", parseSize))
  .action(lazily(async () => (await import('./render.js')).render));

withPlaceOptions(withShellOptions(program.command('mcp')))
  .description("serve shells to an agent over stdio; they run commands with the user's rights")
  .addOption(budgetOption())
  .addOption(maxShellsOption())
  .addOption(option('--max-wait <ms>', 'the longest wait, for a client that gives up on a request', parseCount))
  .option('--keep', "serve the keeper's shells, which outlive this server")
  .action(lazily(async () => (await import('./mcp.js')).serveMcp));

addShellCommands(program.command('shell').description('use named shells that last from one call to the next'));

program
  .command('setup')
  .description('find libvterm 0.3, or install it into the cache folder')
  .action(lazily(async () => (await import('./doctor.js')).setup));

program
  .command('doctor')
  .description('say which engine, library and shells were found')
  .action(lazily(async () => (await import('./doctor.js')).doctor));

// A client starts this when it finds no keeper.
program
  .command('keeper <socket>', { hidden: true })
  .action(lazily(async () => (await import('../agent/keeper/main.js')).runKeeper));

// Otherwise `pgrep -f NAME` in a command would find that very command among our arguments.
program.hook('preAction', (_, action) => {
  if (action.name() === 'run' || action.parent?.name() === 'shell') process.title = `ptyrx ${action.name()}`;
});

// A reader such as `head` may leave early. The shells' janitors clean up after us.
process.stdout.on('error', (error) => process.exit(errnoOf(error) === 'EPIPE' ? process.exitCode : 1));

program.parseAsync().catch((error) => {
  process.stderr.write(`ptyrx: ${messageOf(error)}\n`);
  process.exitCode = program.args[0] === 'shell' ? REFUSED : 1;
});
