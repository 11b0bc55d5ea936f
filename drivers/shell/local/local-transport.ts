import { type Observable, Subject } from 'rxjs';
import type { TtySettings } from '../../ffi/libc.js';
import { endGroups, forceJob, sendSignal } from '../../process/end-processes.js';
import {
  childrenOf,
  descendants,
  feedersOf,
  groupMembers,
  groupsOfJob,
  readsOwnErrors,
  sessionMembers,
  untilAtRest,
} from '../../process/process-table.js';
import { ownEnvironment } from '../../pty/own-environment.js';
import { type PtyExit, PtyProcess } from '../../pty/pty-process.js';
import type { CommandSetup, PreparedCommand } from '../command-setup.js';
import type { Dialect } from '../dialects/dialect.js';
import { type Activity, probeForeground } from '../probe.js';
import { RcWatch } from '../rc-watch.js';
import { readScript } from '../read-script.js';
import type { Report } from '../reports.js';
import { startupScript } from '../startup-script.js';
import type { PipedOutput, ShellTransport, StopSignal, TransportOptions } from '../transport.js';
import { HeldSubshells } from './held-subshells.js';
import { LocalCommand } from './local-command.js';
import { Mailbox } from './mailbox.js';
import { ownHost } from './own-host.js';

/** After a job that took time over its SIGINT. One for the shell just then would cut its own trap short. */
const SIGINTS_SPARED = 4;

/** A shell that is our own child. */
export class LocalTransport implements ShellTransport {
  readonly isLossless = true;
  readonly host = ownHost();
  readonly rcWatch: RcWatch;
  readonly piped$ = new Subject<PipedOutput>();
  readonly pty: PtyProcess;
  readonly data$: Observable<Uint8Array>;
  readonly exited: Promise<PtyExit>;
  private readonly typedLater: string | undefined;
  private readonly mailbox = new Mailbox();
  private command: LocalCommand | undefined;
  private interruptedGroup: number | undefined;
  private sigintsToSpare = 0;
  private readonly signalledGroups = new Set<number>();
  /** Without job control, which a command with a pipe may lack, programs run in the shell's own group. */
  private leftBehind: number[] = [];
  private readonly signalledMates = new Set<number>();
  private hasWarnedShell = false;
  private subshells: HeldSubshells | undefined;
  private isArmedAhead = false;

  constructor(
    readonly dialect: Dialect,
    private readonly options: TransportOptions,
  ) {
    const { shell = dialect.name, cwd, cols, rows, rc, login = false } = options;
    try {
      const { args, env, typed = '', typedLater } = dialect.launch(this.mailbox.commandPath, options);
      this.pty = new PtyProcess(
        shell,
        args,
        { cwd, cols, rows, env: ownEnvironment({ ...options.env, ...env }) },
        'attached',
      );
      this.typedLater = typedLater;
      this.rcWatch = new RcWatch(this.pty, args);
      this.rcWatch.isActive = rc || login;
      this.stopFlowControl();
      const { path, pathFromInside } = this.pty.device;
      const script = startupScript(dialect, options, {
        scripts: dialect.scripts.map(readScript),
        nameTerminal: dialect.export('GPG_TTY', path),
        settings: { tty: path, mark_tty: pathFromInside, folder: this.mailbox.folder.path },
      });
      this.mailbox.offer(dialect.frameScript?.(script) ?? script);
      this.pty.write(typed);
    } catch (error) {
      void this.mailbox.close();
      throw error;
    }
    this.data$ = this.pty.data$;
    this.exited = this.pty.exited;
    this.mailbox.folder.guardSession(this.pty.pid);
  }

  prepare(text: string, setup: CommandSetup): PreparedCommand {
    this.command = new LocalCommand(this.dialect, this.mailbox, text, setup, (piped) => this.piped$.next(piped));
    this.pty.sidePipe = this.command.output;
    return this.command;
  }

  write(data: string | Uint8Array): void {
    this.pty.write(data);
  }

  release(ticket: string): void {
    if (this.command?.output) this.leftBehind = this.shellMates();
    this.command = undefined;
    this.pty.sidePipe = undefined;
    this.pty.discardInput();
    const { device } = this.pty;
    // Echo is off at the prompt, so that the screen does not show what we type there.
    this.apply((this.dialect.reads === 'keys' ? device.settings : device.initialSettings).with('echo', false));
    // A local bash does not wait at Idle, so only a line that it has lost can hold it up.
    if (!this.isArmedAhead) {
      this.mailbox.letGo(ticket);
      this.arm();
    }
    this.isArmedAhead = false;
  }

  rearm(): void {
    if (this.dialect.reads !== 'keys') this.arm();
  }

  deliver(ticket: string, text: string): undefined {
    this.interruptedGroup = undefined;
    this.sigintsToSpare = 0;
    this.hasWarnedShell = false;
    this.pty.device.noteLeaderInForeground();
    this.pty.discardInput();
    this.apply(this.pty.device.initialSettings);
    this.mailbox.letGo(ticket, this.dialect.frame?.(text) ?? text);
    // A command that removes our prompt hook and is then cut short leaves the shell at its prompt, where it finds this.
    this.isArmedAhead = this.dialect.reads === 'fifo';
    if (this.isArmedAhead) this.arm();
  }

  signal(signal: StopSignal, repeat: boolean): boolean {
    const isSent = this.signalForeground(signal, repeat);
    // Only our next line makes it report the end.
    if (this.dialect.isPlain) this.arm();
    return isSent;
  }

  /** A signal, unlike a typed Ctrl-C, does not make the kernel discard output. */
  private signalForeground(signal: StopSignal, repeat: boolean): boolean {
    const { pid: shell, device } = this.pty;
    const group = device.foregroundGroup;
    if (group === undefined) return false;
    // The signal may cost the shell the line that it has just read.
    this.isArmedAhead = false;
    this.stopFlowControl();
    const spared = this.leftBehind.flatMap((pid) => descendants(pid) ?? [pid]);
    const others = group === shell ? this.shellMates().filter((pid) => !spared.includes(pid)) : [];
    if (this.command?.output) for (const pid of others) this.signalledMates.add(pid);
    // Noted first, because a child cannot be traced once its parent has gone.
    if (group !== shell) for (const started of groupsOfJob(shell, group)) this.signalledGroups.add(started);

    const { stopSignal, hearsSignalsLate } = this.dialect;
    // A shell that runs no program is first given SIGINT alone, which is enough unless the user traps it.
    const isIdle = group === shell && others.length === 0 && this.interruptedGroup === undefined;
    if (!this.hasWarnedShell && (hearsSignalsLate || !isIdle)) {
      this.hasWarnedShell = true;
      if (hearsSignalsLate) return sendSignal(shell, 'SIGINT');
      // Otherwise the shell goes on with the command if the job catches its SIGINT.
      if (stopSignal || group !== shell) sendSignal(shell, stopSignal ?? 'SIGINT');
      this.subshells = new HeldSubshells(shell, group === shell ? others : groupMembers(shell, group));
    } else this.subshells?.release(signal !== 'SIGINT');

    if (signal === 'SIGINT') {
      if (group !== shell) this.sigintsToSpare = group === this.interruptedGroup ? SIGINTS_SPARED : 0;
      else if (this.sigintsToSpare-- > 0 && !repeat) return false;
      // A shell that is between two jobs can miss it, and has no clean-up that a second one could spoil.
      const isDue = repeat || group !== this.interruptedGroup || (group === shell && others.length === 0);
      this.interruptedGroup = group;
      const targets = group === shell && spared.length > 0 ? [shell, ...others] : [-group];
      return isDue && targets.map((target) => sendSignal(target, signal)).includes(true);
    }
    // zsh puts a process substitution in a group of its own, and waits for it even after SIGINT.
    const targets = group === shell ? [...others, ...feedersOf(shell)] : [-group];
    if (targets.length === 0) {
      // The shell may be back at its prompt unnoticed, if the command removed our hook.
      this.rearm();
      return false;
    }
    return forceJob(shell, targets, signal);
  }

  async finishStopping(): Promise<void> {
    // The shell may have ended the command in the moment before it was held.
    this.subshells?.release(true);
    const { signalledGroups: groups, signalledMates: pids } = this;
    if (groups.size + pids.size > 0) await endGroups(this.pty.pid, groups, pids);
    groups.clear();
    pids.clear();
    if (this.hasWarnedShell && this.dialect.hearsSignalsLate) await untilAtRest(this.pty.pid);
  }

  endEditors(isFullscreen: boolean): boolean {
    const { pid: shell, device } = this.pty;
    const isAsking = isFullscreen && this.probe().interest !== 'none' && !device.settings.has('canonical');
    const editors = groupMembers(shell, device.foregroundGroup ?? shell).filter(
      (pid) => readsOwnErrors(pid) || (isAsking && childrenOf(pid).length === 0 && !this.leftBehind.includes(pid)),
    );
    return editors.filter((pid) => pid !== shell && sendSignal(pid, 'SIGTERM')).length > 0;
  }

  isAlone(): boolean {
    return sessionMembers(this.pty.pid).length <= 1;
  }

  probe(): Activity {
    return probeForeground(this.pty);
  }

  hear(report: Report): void {
    if (report.type !== 'user-files' || report.isReading) return;
    this.rcWatch.isActive = false;
    if (!this.typedLater) return;
    this.pty.discardInput();
    this.apply(this.pty.device.settings.with('echo', false));
    this.pty.write(this.typedLater);
    this.mailbox.offer('');
  }

  exports(): string {
    return this.mailbox.exports() ?? this.options.exports;
  }

  async close(): Promise<void> {
    await this.pty.close();
    await this.mailbox.close();
  }

  private shellMates(): number[] {
    const { pid: shell } = this.pty;
    return groupMembers(shell, shell).filter((pid) => pid !== shell);
  }

  private arm(): void {
    const { arm, reads } = this.dialect;
    if (reads === 'fifo') this.mailbox.prompt(arm);
    else this.pty.write(arm);
  }

  private apply(settings: TtySettings): void {
    if (this.dialect.reads !== 'nothing') this.pty.device.apply(settings.withoutOutputKeys());
  }

  /** Switching it off also lets output go on that a Ctrl+S has held back. */
  private stopFlowControl(): void {
    const { device } = this.pty;
    const { settings } = device;
    if (settings.has('flowControl')) device.apply(settings.withoutOutputKeys());
  }
}
