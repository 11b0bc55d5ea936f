import { PtyrxError } from '../../drivers/errors.js';
import type { Environment } from '../../drivers/process/find-program.js';
import type { ShellOptions } from '../shell/options.js';
import { Shell } from '../shell/shell.js';
import { Jobs } from './jobs.js';
import { checkIdle, hasEnded, type NamedShell, type Run } from './named-shell.js';
import { StartQueue } from './start-queue.js';
import { MAX_TRANSCRIPT_BYTES, Transcript } from './transcript.js';

/** The oldest transcripts are dropped past either of these. */
const MAX_TRANSCRIPTS = 200;
const MAX_STORED_BYTES = 256 * 1024 * 1024;

export interface Order {
  readonly cwd?: string;
  readonly env?: Environment;
  readonly stdin?: string | Uint8Array;
  readonly background?: boolean;
}

/** For a shell that must be opened. The clients of a keeper each bring their own. */
export interface Opener {
  readonly options: ShellOptions;
  readonly maxShells: number;
}

/** The named shells of a client or a keeper, their background jobs, and the text of their commands. */
export class Workspace {
  readonly jobs = new Jobs();
  /** By the name of the shell. */
  readonly starts = new StartQueue();
  private readonly openings = new Map<string, Promise<NamedShell>>();
  private readonly shells = new Map<string, NamedShell>();
  private readonly transcripts = new Map<number, Transcript>();
  private lastId = 0;
  private isClosed = false;

  get isEmpty(): boolean {
    return this.openings.size === 0;
  }

  /** Opens the shell if it must. Throws if it is busy, unless the command is for the background. */
  async start(name: string, text: string, order: Order, opener: Opener): Promise<Run> {
    const named = await this.open(name, opener);
    await named.foreground?.stopping;
    const isBackground = order.background === true;
    if (isBackground) this.jobs.checkRoom();
    else checkIdle(named);
    const { shell } = named;
    const command = shell.start(text, order);
    const run = { id: ++this.lastId, name, shell, command, isBackground, outerName: named.outer?.name };
    if (isBackground) this.jobs.add(run);
    else named.foreground = run;
    this.transcripts.set(run.id, new Transcript(command.output$, command.textOptions));
    const trim = (): void => this.dropOldTranscripts();
    command.result.then(trim, trim);
    return run;
  }

  /** The shell of this name, which is started if it must be. */
  open(name: string, { options, maxShells }: Opener): Promise<NamedShell> {
    const open = (): Promise<Shell> => Shell.open({ ...options, maxOutputBytes: MAX_TRANSCRIPT_BYTES });
    return this.openings.get(name) ?? this.admit(name, maxShells, open);
  }

  /**
   * Names the shell that a command has started. The name stays taken when that shell ends, since a command that is meant
   * for another host must not open a shell here.
   */
  enter(outer: Run, name: string, { maxShells }: Opener): Promise<NamedShell> {
    const inner = this.innerOf(outer);
    if (inner && outer.command.isEntered)
      throw new PtyrxError(`Command ${outer.id} has been entered already, as the shell "${inner.name}". Use that.`);
    const namesake = this.shells.get(name);
    if (namesake && hasEnded(namesake)) this.forget(name);
    if (this.openings.has(name))
      throw new PtyrxError(`There is a shell "${name}" already. Use it, close it, or give another name.`);
    return this.admit(name, maxShells, () => outer.command.enter(), outer);
  }

  /** The shell that was last entered through this command. */
  innerOf(run: Run): NamedShell | undefined {
    return this.list().findLast(({ outer }) => outer === run);
  }

  named(name: string): NamedShell {
    const named = this.shells.get(name);
    if (named) return named;
    throw new PtyrxError(
      `There is no shell "${name}". Open shells: ${[...this.shells.keys()].join(', ') || 'none'}. run opens one.`,
    );
  }

  /** The command with this id, or else the shell's latest in the foreground, or else its latest job. */
  find(name: string, id?: number): Run {
    if (id !== undefined) return this.withId(id);
    const { shell, foreground } = this.named(name);
    const run = foreground ?? this.jobs.all.filter((job) => job.shell === shell).at(-1);
    if (run) return run;
    throw new PtyrxError(`The shell "${name}" has run no command yet. Use run.`);
  }

  list(): NamedShell[] {
    return [...this.shells.values()];
  }

  transcript(id = this.lastId): Transcript {
    const transcript = this.transcripts.get(id);
    if (transcript) return transcript;
    const why =
      id >= 1 && id <= this.lastId
        ? 'was dropped to make room. Run the command again'
        : 'does not exist. Use the id that run gave';
    throw new PtyrxError(`The output of command ${id} ${why}.`);
  }

  /** Those that were entered from it go with it. Gives their names. */
  async close(name: string): Promise<string[]> {
    const opening = this.openings.get(name) ?? this.named(name);
    const [, ...inner] = this.forget(name);
    await (await opening).shell.close();
    return inner;
  }

  async closeAll(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([...this.openings.keys()].map((name) => this.close(name)));
  }

  private get runs(): Run[] {
    return [...this.list().flatMap(({ foreground }) => foreground ?? []), ...this.jobs.all];
  }

  private withId(id: number): Run {
    const run = this.runs.find((one) => one.id === id);
    if (run) return run;
    throw new PtyrxError(
      id >= 1 && id <= this.lastId
        ? `Command ${id} has ended. read_output gives its text.`
        : `Command ${id} does not exist. Use the id that run gave, or see list_shells.`,
    );
  }

  /** Holds the name from now on, so that calls which come meanwhile find the same shell. */
  private admit(name: string, maxShells: number, open: () => Promise<Shell>, outer?: Run): Promise<NamedShell> {
    if (this.isClosed) throw new PtyrxError('The server is shutting down.');
    if (this.openings.size >= maxShells) {
      throw new PtyrxError(
        `At most ${maxShells} shells can be open. Use or close one of: ${[...this.openings.keys()].join(', ')}.`,
      );
    }
    const isCurrent = (): boolean => this.openings.get(name) === opening;
    const opening: Promise<NamedShell> = open().then((shell) => {
      const named = { name, shell, outer };
      if (isCurrent()) this.shells.set(name, named);
      return named;
    });
    this.openings.set(name, opening);
    opening.catch(() => isCurrent() && this.openings.delete(name));
    return opening;
  }

  private forget(name: string): string[] {
    const shell = this.shells.get(name)?.shell;
    this.openings.delete(name);
    this.shells.delete(name);
    const entered = this.list().filter(({ outer }) => outer && outer.shell === shell);
    return [name, ...entered.flatMap((inner) => this.forget(inner.name))];
  }

  private dropOldTranscripts(): void {
    const running = this.runs.flatMap(({ id, command }) => (command.isDone ? [] : [id]));
    let bytes = [...this.transcripts.values()].reduce((sum, transcript) => sum + transcript.bytes, 0);
    for (const [id, transcript] of this.transcripts) {
      if (this.transcripts.size <= MAX_TRANSCRIPTS && bytes <= MAX_STORED_BYTES) return;
      if (running.includes(id)) continue;
      this.transcripts.delete(id);
      this.jobs.forget(id);
      bytes -= transcript.bytes;
    }
  }
}
