import { createInterface } from 'node:readline';
import { lazy } from '../../drivers/lazy.js';
import { InputSource } from '../../drivers/shell/input-source.js';
import { ShellError } from '../errors.js';
import type { Command } from '../shell/command.js';
import { Shell } from '../shell/shell.js';
import { type ShellFlags, toShellOptions } from './arguments.js';

interface RunFlags extends ShellFlags {
  readonly json?: boolean;
  readonly timeout?: number;
  readonly stdin?: boolean;
  readonly tty?: boolean;
}

const PRINT_MS = 200;
const END_OF_INPUT = '\x04';

export async function run(commandLines: readonly string[], flags: RunFlags): Promise<number> {
  if (flags.stdin && flags.via && commandLines.length > 1) {
    throw new ShellError('BAD_COMMAND', 'With --via, --stdin serves one command. Join the commands with ; or &&.');
  }
  const shell = await Shell.open(toShellOptions(flags));
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  process.on('SIGINT', stop).on('SIGTERM', stop);
  // Each command goes on where the last has stopped reading, as in a script.
  const stdin = flags.stdin ? new InputSource(process.stdin) : undefined;
  const answers = stdin ? undefined : new Answers();
  let exitCode = 0;
  let wasStopped = false;
  try {
    for (const [index, commandLine] of commandLines.entries()) {
      if (stopping.signal.aborted) break;
      if (stdin) stdin.isShared = index < commandLines.length - 1;
      const command = shell.run(commandLine, {
        timeoutMs: flags.timeout,
        signal: stopping.signal,
        stdin,
        tty: flags.tty,
      });
      await attend(command, answers, flags.json ? process.stderr : process.stdout, !flags.json);
      const result = await command;
      if (flags.json) console.log(JSON.stringify({ commandLine, ...result }, (_, value) => value ?? null));
      else if (result.meanwhile !== '') process.stderr.write(result.meanwhile);
      if (!flags.json && result.stoppedBy === 'timeout')
        process.stderr.write(`ptyrx: the command ran past --timeout ${flags.timeout}, so it was interrupted.\n`);
      // The success of a later command must not hide that one was stopped.
      if (!wasStopped) exitCode = result.exitCode;
      wasStopped ||= result.stoppedBy !== undefined;
    }
    return exitCode;
  } finally {
    answers?.close();
    if (stdin) process.stdin.destroy();
    await shell.close();
  }
}

/** Prints a command's text as it comes, and answers its questions from our standard input, so that it never hangs. */
async function attend(
  command: Command,
  answers: Answers | undefined,
  out: NodeJS.WriteStream,
  printsAll: boolean,
): Promise<void> {
  let unfinished = '';
  for (;;) {
    const { reason, text } = await command.wait({ timeoutMs: PRINT_MS });
    const isAsking = reason === 'input' || reason === 'password';
    if (printsAll && text !== '') {
      // A line comes again when more of it has been printed.
      out.write(text.startsWith(unfinished) ? text.slice(unfinished.length) : `\n${text}`);
      unfinished = text.slice(text.lastIndexOf('\n') + 1);
    } else if (isAsking && process.stdin.isTTY) {
      out.write(text.slice(text.lastIndexOf('\n') + 1));
    }
    if (reason === 'completed') return;
    if (isAsking && answers) answers.supply(command, reason === 'password');
    else if (isAsking) command.write(END_OF_INPUT);
    if (reason === 'fullscreen') {
      process.stderr.write('ptyrx: the command is a full-screen program, so it is interrupted. See `ptyrx screen`.\n');
      await command.interrupt();
    }
  }
}

/** Standard input, a line for each question. It is not touched until a command asks. */
class Answers {
  private readonly input = lazy(() =>
    createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator](),
  );
  private asker: Command | undefined;
  private isUsed = false;

  supply(command: Command, isSecret: boolean): void {
    const isReading = this.asker !== undefined;
    this.asker = command;
    if (isReading) return;
    this.isUsed = true;
    if (isSecret && process.stdin.isTTY) process.stderr.write('(what you type will be visible) ');
    void this.input()
      .next()
      .then(({ done, value }) => {
        this.asker?.write(done ? END_OF_INPUT : `${value}\r`);
        this.asker = undefined;
      });
  }

  close(): void {
    if (this.isUsed) process.stdin.destroy();
  }
}
