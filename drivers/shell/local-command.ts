import { FileError, messageOf } from '../errors.js';
import type { CommandSetup, PreparedCommand } from './command-setup.js';
import type { ShellName } from './dialects/dialect.js';
import type { Mailbox } from './mailbox.js';
import { OutputPipe } from './output-pipe.js';
import { StdinPipe } from './stdin-pipe.js';
import { wrapFish } from './wrappers/fish.js';
import { wrapBash, wrapZsh } from './wrappers/posix.js';
import { wrapPwsh } from './wrappers/pwsh.js';
import type { Wrapper } from './wrappers/wrapper.js';

const WRAPPERS: Record<ShellName, Wrapper> = { bash: wrapBash, zsh: wrapZsh, fish: wrapFish, pwsh: wrapPwsh };

/** Wraps a command for a local shell, with a named pipe for each stream that is not the terminal. */
export function prepareLocal(shell: ShellName, mailbox: Mailbox, text: string, setup: CommandSetup): PreparedCommand {
  const { cwd, env, stdin, onStderr } = setup;
  let input: StdinPipe | undefined;
  let errors: OutputPipe | undefined;
  try {
    input = stdin && new StdinPipe(mailbox.freshPath('stdin'), stdin);
    errors = onStderr && new OutputPipe(mailbox.freshPath('stderr'), onStderr);
  } catch (cause) {
    void input?.close();
    throw new FileError(
      `Cannot make the command's pipes (${messageOf(cause)}), so it was not run. Free some space or descriptors.`,
      { cause },
    );
  }
  return {
    text: WRAPPERS[shell](text, { cwd, env, stdinPath: input?.path, stderrPath: errors?.path }),
    start: () => input?.start(),
    close: () => {
      errors?.close();
      return input?.close();
    },
  };
}
