import type { OperatorFunction } from 'rxjs';
import { type Stage, stage } from '../stage.js';
import type { Mark } from './mark.js';
import type { MarkEvent } from './marks.js';

export interface CommandSpan {
  /** Empty when the shell did not report it. */
  readonly commandLine: string;
  /** Undefined when the shell did not report one, or the stream ended first. */
  readonly exitCode: number | undefined;
  readonly startCwd: string | undefined;
  /** Byte offsets of the output in the source. */
  readonly start: number;
  readonly end: number;
}

export type CommandEvent =
  | { readonly type: 'start'; readonly commandLine: string; readonly startCwd: string | undefined }
  | { readonly type: 'output'; readonly bytes: Uint8Array }
  /** `ran` is false when the marks turn out to have been those of an empty line. */
  | ({ readonly type: 'end'; readonly ran: boolean } & CommandSpan);

/**
 * Follows marks as commands, and streams each one's output while it runs.
 *
 * ```
 * marks          --x--C------a-------D----y--|
 * commandEvents  -----start--output--end-----|
 * ```
 *
 * @example
 * bytes$.pipe(marks(), commandEvents()).subscribe((event) => console.log(event.type));
 */
export function commandEvents(): OperatorFunction<MarkEvent, CommandEvent> {
  return stage((emit) => new CommandTracker(emit));
}

interface OpenCommand {
  commandLine: string;
  readonly startCwd: string | undefined;
  start: number;
  end: number;
  /** The families of marks that wrap it. Those of another belong to a shell that it has started. */
  readonly families: Set<number>;
  hasInnerShell: boolean;
}

class CommandTracker implements Stage<MarkEvent> {
  private cwd: string | undefined;
  private nextCommandLine = '';
  private open: OpenCommand | undefined;

  constructor(private readonly emit: (event: CommandEvent) => void) {}

  push(event: MarkEvent): void {
    const end = event.offset + event.bytes.length;
    if (event.type === 'mark' && this.follow(event.mark, end)) return;
    if (!this.open) return;
    this.open.end = end;
    this.emit({ type: 'output', bytes: event.bytes });
  }

  end(): void {
    this.close(undefined, true);
  }

  /** Returns false for a mark that lies within a command's output. */
  private follow(mark: Mark, end: number): boolean {
    const { open } = this;
    if (mark.kind === 'cwd') this.cwd = mark.cwd;
    if (!open) {
      if (mark.kind === 'command-line') this.nextCommandLine = mark.commandLine;
      if (mark.kind === 'start') this.begin(mark.family, mark.commandLine, end);
      return true;
    }

    const isOwn = open.families.has(mark.family);
    if (mark.kind === 'prompt' && !isOwn) open.hasInnerShell = true;
    const isEmpty = open.start === open.end;
    if (isOwn && (mark.kind === 'end' || mark.kind === 'prompt')) {
      if (mark.kind === 'end') this.close(mark.exitCode, false);
      else this.close(undefined, !isEmpty);
      return true;
    }
    if (mark.kind !== 'start' && mark.kind !== 'command-line') return false;
    if (open.hasInnerShell && !isOwn) return false;
    if (isOwn && !isEmpty && (mark.kind === 'start' || open.commandLine !== '')) {
      this.close(undefined, true);
      return this.follow(mark, end);
    }
    if (mark.kind === 'start') open.families.add(mark.family);
    open.commandLine ||= mark.commandLine ?? '';
    if (isEmpty) open.start = open.end = end;
    return isEmpty;
  }

  private begin(family: number, reported: string | undefined, start: number): void {
    const commandLine = this.nextCommandLine || (reported ?? '');
    this.nextCommandLine = '';
    this.open = {
      commandLine,
      startCwd: this.cwd,
      start,
      end: start,
      families: new Set([family]),
      hasInnerShell: false,
    };
    this.emit({ type: 'start', commandLine, startCwd: this.cwd });
  }

  private close(exitCode: number | undefined, surelyRan: boolean): void {
    if (!this.open) return;
    const { commandLine, startCwd, start, end } = this.open;
    this.open = undefined;
    const ran = surelyRan || exitCode !== undefined || commandLine !== '';
    this.emit({ type: 'end', ran, commandLine, exitCode, startCwd, start, end });
  }
}
