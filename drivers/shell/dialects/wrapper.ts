import type { Environment } from '../../process/find-program.js';

export interface Wrapping {
  readonly cwd?: string;
  readonly env?: Environment;
  readonly stdinPath?: string;
  /** On macOS neither kqueue nor poll tells of a named pipe's end, so `cat` copies it into an unnamed one. */
  readonly copiesStdin?: boolean;
  /** It takes the standard error too, unless that has a path of its own. */
  readonly stdoutPath?: string;
  readonly stderrPath?: string;
}

/** Gives a text that runs `text` with these settings. `text` is quoted in it, so a syntax error cannot reach the rest. */
export type Wrapper = (text: string, wrapping: Wrapping) => string;

/** So that it is not taken for an option, or looked up in CDPATH. */
export function explicitPath(cwd: string): string {
  return cwd.startsWith('/') ? cwd : `./${cwd}`;
}

export function cannotEnter(cwd: string): string {
  return `ptyrx: the cwd ${JSON.stringify(cwd)} is not a folder that can be entered, so the command was not run.`;
}

export function cannotSet(name: string): string {
  return `ptyrx: the shell does not let env change ${name}, so the command was not run.`;
}

/** For a subshell of ours, which gets SIGURG before an interrupt. It ends once its program has, whatever it does with SIGINT. */
export const EXIT_WHEN_STOPPED = "trap 'exit 130' URG";

/** Copies the file that follows it to its output. It is no child of the shell, so that nothing waits for it. */
export const COPIER = `/bin/sh -c '/bin/cat "$0" 2>/dev/null &'`;

/** The redirections, for a shell of the Bourne family. */
export function toFiles({ stdinPath, stdoutPath, stderrPath }: Wrapping, quote: (text: string) => string): string {
  return (
    (stdinPath ? ` <${quote(stdinPath)}` : '') +
    (stdoutPath ? ` >|${quote(stdoutPath)}` : '') +
    (stderrPath ? ` 2>|${quote(stderrPath)}` : stdoutPath ? ' 2>&1' : '')
  );
}
