import { basename } from 'node:path';
import { lastValueFrom, map, take, takeWhile, timer } from 'rxjs';
import { PtyrxError } from '../../../drivers/errors.js';
import { questions } from '../../../operators/shell/job-news.js';
import { PROBE_MS } from '../../../operators/shell/needs.js';
import type { StartedCommand } from '../../shell/command.js';
import type { RunOptions, ShellOptions } from '../../shell/options.js';
import type { Shell } from '../../shell/shell.js';
import { abbreviate } from './abbreviate.js';
import { type Client, latestFor } from './client.js';
import type { Secrets } from './secrets.js';
import type { Transcript } from './transcript.js';

export type Order = Pick<RunOptions, 'cwd' | 'env' | 'stdin' | 'stderr' | 'tty' | 'background' | 'timeoutMs'> & {
  readonly detach?: boolean;
};

/** A command of a workspace. */
export interface Run {
  readonly id: number;
  /** The name of its shell. */
  readonly name: string;
  readonly shell: Shell;
  readonly command: StartedCommand;
  readonly transcript: Transcript;
  readonly order: Order;
  /** Who gets its news: the client that started it, or the one that has adopted it. */
  client: Client | undefined;
  isBackground: boolean;
  /** How many of the things that could not be carried over to it have been in a reply. */
  toldOfNotCarried?: number;
  /** Once it is a job, the lines that match this are news. */
  notify?: RegExp;
  /** How many characters of the command's `meanwhile` have been in a reply. */
  toldOfMeanwhile: number;
  /** Text that came before the keys of a `send`, and has been in no reply. */
  textBeforeKeys?: string;
  /** Called when it moves to the background, so that the next start need not wait for its reply. */
  onBackground?: () => void;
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
  /** What it was opened with. Nothing for an entered shell. */
  readonly options: ShellOptions | undefined;
  /** The limit under which it was opened. */
  readonly maxShells: number;
  /** Whether a reply has said that it is new. */
  isAnnounced?: true;
  /** The command that is running in the foreground, or else the last one that did. */
  foreground?: Run;
  /** The last command that each client has started in it, which may be a job. */
  latest: Run[];
}

/** The command that a call without an id means. */
export function currentOf({ foreground, latest }: NamedShell, client?: Client): Run | undefined {
  return foreground?.command.isDone === false ? foreground : latestFor(latest, client);
}

/** The last line of a command's screen. */
export function lastLineOf({ command, order, transcript }: Run, secrets: Secrets): string {
  if (order.detach) return transcript.page(-1, 1, 1, 200).text.trimEnd();
  return secrets.rowsOf(command.screen).findLast((row) => row !== '') ?? '';
}

/** It takes two probes, since one may catch a command in passing. */
export function isAsking({ command }: Run): Promise<boolean> {
  const probes$ = timer(0, PROBE_MS).pipe(
    take(2),
    map(() => command.observe()),
    takeWhile(Boolean),
  );
  return lastValueFrom(probes$.pipe(questions(), map(Boolean)), { defaultValue: false });
}

/** An entered shell is not restarted, so it is of no more use once it has left its command's terminal. */
export function hasEnded({ outer, shell }: NamedShell): boolean {
  return outer !== undefined && shell.isLost;
}

export function stop(run: Run): Promise<unknown> {
  run.stopping = run.command.interrupt().catch(() => {});
  return run.stopping;
}

/** `entered` is the shell that its running command has led to. */
export function checkIdle({ name, foreground, outer }: NamedShell, entered: NamedShell | undefined): void {
  if (!foreground || foreground.command.isDone) return;
  const remedy = entered
    ? `That has been entered: use the shell "${entered.name}" to run yours there, or another name for a new shell here.`
    : `Use wait, send or interrupt on that one${outer ? '' : ', or use background, which lets it go on as a job'}.`;
  throw new PtyrxError(
    `The shell "${name}" is still running: ${abbreviate(foreground.command.commandLine)}\nYour command was not run. ${remedy}`,
  );
}

/** Says how a shell differs from one that `asked` would open, if it does. */
export function differenceOf({ name, shell, options }: NamedShell, asked: ShellOptions): string | undefined {
  if (!options) return undefined;
  const { cols, rows } = shell.size;
  const isOf = (size: Partial<ShellOptions>): boolean => size.cols === asked.cols && size.rows === asked.rows;
  const isOtherShell =
    asked.shell !== undefined && asked.shell !== options.shell && basename(asked.shell) !== shell.name;
  const differences = [
    isOtherShell && `as ${shell.name} and not ${asked.shell}`,
    asked.cols !== undefined &&
      !isOf(options) &&
      !isOf(shell.size) &&
      `at ${cols}x${rows} and not ${asked.cols}x${asked.rows}`,
    asked.rc && !options.rc && 'without --rc',
    asked.login && !options.login && 'without --login',
    asked.inheritEnv && `${asked.inheritEnv}` !== `${options.inheritEnv}` && 'without this --inherit-env',
  ].filter(Boolean);
  return differences.length > 0 ? `The shell "${name}" is open already, ${differences.join(', and ')}.` : undefined;
}
