import { fileError } from '../../errors.js';
import { isLikeMacOS } from '../../like-macos.js';
import type { CommandSetup, PreparedCommand } from '../command-setup.js';
import type { Dialect } from '../dialects/dialect.js';
import type { PipedOutput } from '../transport.js';
import type { Mailbox } from './mailbox.js';
import { OutputPipe } from './output-pipe.js';
import { StdinPipe } from './stdin-pipe.js';

/** A command for a local shell, with a named pipe for each stream that is not the terminal. */
export class LocalCommand implements PreparedCommand {
  readonly text: string;
  readonly output: OutputPipe | undefined;
  private readonly errors: OutputPipe | undefined;
  private readonly input: StdinPipe | undefined;

  /** `onPiped` gets the output that is not on the terminal, and the errors that come after the command's end. */
  constructor(
    { wrap }: Dialect,
    mailbox: Mailbox,
    text: string,
    { cwd, env, stdin, onStderr, isPiped }: CommandSetup,
    onPiped: (output: PipedOutput) => void,
  ) {
    const onErrors = (piped: PipedOutput): void => (piped.isLate ? onPiped(piped) : onStderr?.(piped.bytes));
    try {
      this.input = stdin && new StdinPipe(mailbox.freshPath('stdin'), stdin);
      this.errors = onStderr && new OutputPipe(mailbox.freshPath('stderr'), onErrors);
      this.output = isPiped ? new OutputPipe(mailbox.freshPath('stdout'), onPiped) : undefined;
    } catch (cause) {
      void this.close();
      throw fileError("make the command's pipes", 'It was not run. Free some space or descriptors.', cause);
    }
    this.text = wrap(text, {
      cwd,
      env,
      stdinPath: this.input?.path ?? (isPiped ? '/dev/null' : undefined),
      // A copier reads ahead, and the next command would miss that.
      copiesStdin: isLikeMacOS && stdin !== undefined && !stdin.isShared,
      stdoutPath: this.output?.path,
      stderrPath: this.errors?.path,
    });
  }

  start(): void {
    this.input?.start();
    this.output?.start();
    this.errors?.start();
  }

  end(): void {
    this.output?.close();
  }

  async close(): Promise<void> {
    this.end();
    this.errors?.close();
    await this.input?.close();
  }
}
