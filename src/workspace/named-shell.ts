import { PtyrxError } from '../../drivers/errors.js';
import type { StartedCommand } from '../shell/command.js';
import type { Shell } from '../shell/shell.js';
import { abbreviate } from './abbreviate.js';

/** A command of a workspace. */
export interface Run {
  readonly id: number;
  /** Of its shell. */
  readonly name: string;
  readonly shell: Shell;
  readonly command: StartedCommand;
  readonly isBackground: boolean;
  /** If its shell is an entered one: the name of the shell outside. */
  readonly outerName: string | undefined;
  /** Set when it is told to stop. The next command waits for this, instead of being refused. */
  stopping?: Promise<unknown>;
}

export interface NamedShell {
  readonly name: string;
  readonly shell: Shell;
  /** The command through which it was entered. */
  readonly outer: Run | undefined;
  /** The command that is running in the foreground, or else the last one that did. */
  foreground?: Run;
}

/** Of its screen. */
export function lastLineOf({ command }: Run): string {
  return command.screen.text().trimEnd().split('\n').at(-1) ?? '';
}

/** An entered shell is not restarted, so it is of no more use once its command has ended. */
export function hasEnded({ outer }: NamedShell): boolean {
  return outer?.command.isDone === true;
}

export function stop(run: Run): Promise<unknown> {
  run.stopping = run.command.interrupt().catch(() => {});
  return run.stopping;
}

export function checkIdle({ name, foreground }: NamedShell): void {
  if (!foreground || foreground.command.isDone) return;
  throw new PtyrxError(
    `The shell "${name}" is still running: ${abbreviate(foreground.command.commandLine)}\n` +
      'Your command was not run. Use wait, send or interrupt on that one, or run yours in a shell of another name.',
  );
}
