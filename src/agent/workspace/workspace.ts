import { randomInt } from 'node:crypto';
import { resolve } from 'node:path';
import { PtyrxError } from '../../../drivers/errors.js';
import { ownHost } from '../../../drivers/shell/local/own-host.js';
import { NoShellError } from '../../errors.js';
import type { StartedCommand } from '../../shell/command.js';
import type { ShellOptions } from '../../shell/options.js';
import { claimBeside } from '../../shell/recording.js';
import { Shell } from '../../shell/shell.js';
import { type Client, isAbandoned, isOwn, latestFor } from './client.js';
import { checkDetachable, findDetached, isDetachedId } from './detached.js';
import { Jobs } from './jobs.js';
import { checkIdle, currentOf, differenceOf, hasEnded, type NamedShell, type Order, type Run } from './named-shell.js';
import { Secrets } from './secrets.js';
import { StartQueue } from './start-queue.js';
import { MAX_TRANSCRIPT_BYTES, Transcript } from './transcript.js';

/** The oldest transcripts are dropped past either of these. */
const MAX_TRANSCRIPTS = 200;
const MAX_STORED_BYTES = 256 * 1024 * 1024;

const MAX_RUNNING_JOBS = 32;

/** The options whose `record` file a shell has taken. */
const recorded = new WeakSet<ShellOptions>();

/** The tools read only a command's text, so they keep little of its raw output. */
const MAX_RAW_BYTES = 64 * 1024;

/**
 * Each server starts at a random id, so that it refuses those of another. The ids from 1,000,000,000 up are left free
 * for jobs that outlive a server.
 */
const FIRST_IDS = [100_000, 900_000] as const;

/** For a shell that must be opened. The clients of a keeper each bring their own. */
export interface Opener {
  readonly options: ShellOptions;
  readonly maxShells: number;
  readonly client?: Client;
  /** Whether the call has asked for a shell to be opened. Only `main` opens without that. */
  readonly opens?: boolean;
  /** Whether `options` were given for this very call, so that an open shell which differs from them will not do. */
  readonly insists?: boolean;
}

export interface Whereabouts {
  readonly shell: string;
  readonly host: string;
  readonly cwd: string;
  readonly command?: string;
}

interface Stored extends Pick<Run, 'id' | 'client' | 'transcript'> {
  readonly startedAt: number;
}

/** The named shells of a client, a scope or a keeper, their background jobs, and the text of their commands. */
export class Workspace {
  readonly jobs = new Jobs();
  readonly secrets = new Secrets();
  /** By the name of the shell. */
  readonly starts = new StartQueue();
  private readonly openings = new Map<string, Promise<NamedShell>>();
  private readonly shells = new Map<string, NamedShell>();
  private readonly transcripts = new Map<number, Stored>();
  private readonly firstId = randomInt(...FIRST_IDS);
  private lastId = this.firstId - 1;
  private readonly scopes = new Set<Workspace>();
  private closed: Promise<void> | undefined;

  /** A scope shares nothing with the workspace `outer` but its limits and its end. */
  constructor(private readonly scope?: { readonly name: string; readonly outer: Workspace }) {
    this.closed = scope?.outer.closed;
    if (!this.closed) scope?.outer.scopes.add(this);
  }

  get isClosed(): boolean {
    return this.closed !== undefined;
  }

  /** The moved commands that have ended, but whose shell stays for the sake of earlier `&` jobs. */
  get leftBehind(): Run[] {
    return this.jobs.all.filter(({ command }) => command.isDone && command.keepsShell);
  }

  get isEmpty(): boolean {
    return this.openings.size === 0;
  }

  /** Opens the shell if it must. Throws if it is busy, unless the command is for the background. */
  async start(name: string, text: string, order: Order, opener: Opener, signal?: AbortSignal): Promise<Run> {
    const named = await this.openReady(name, opener);
    signal?.throwIfAborted();
    const { shell, foreground } = named;
    const difference = opener.insists && differenceOf(named, opener.options);
    if (difference)
      throw new PtyrxError(
        `${difference} The command was not run. Resize or close it, use another name, or leave the flag out.`,
      );
    const { detach, ...options } = order;
    if (order.background) this.checkRoomForJob();
    // An entered shell has only one terminal, through which a detached job must be started.
    if (!order.background || (detach && named.outer)) checkIdle(named, foreground && this.enteredThrough(foreground));
    if (!detach) {
      const command = shell.start(text, { ...options, maxOutputBytes: MAX_RAW_BYTES });
      return this.keep(named, ++this.lastId, command, order, opener);
    }
    checkDetachable(order);
    const job = await shell.detach(text, { cwd: order.cwd, env: order.env });
    if (order.timeoutMs) await job.stopAfter(order.timeoutMs);
    return this.keep(named, job.id, job, order, opener);
  }

  /** Follows the detached job with this id, unless it is followed already. Any other id is left alone. */
  async reattach(id: unknown, name: string | undefined, opener: Opener): Promise<void> {
    const isFollowed = (): boolean => this.runs.some((run) => run.id === id);
    if (!isDetachedId(id) || isFollowed() || this.isOfAnotherScope(id)) return;
    const { named, job } = await findDetached(id, name, this.list(), (one) => this.open(one, opener));
    if (!isFollowed()) this.keep(named, id, job, { background: true, detach: true }, opener);
    await job.caughtUp;
  }

  /** A detached job can be found on its host by anyone, but is left to the scope that follows it. */
  isOfAnotherScope(id: number): boolean {
    return this.family.some((one) => one !== this && one.transcripts.has(id));
  }

  /** Makes a running command a job. One that has ended, or is a job, stays as it is. */
  async toBackground(run: Run): Promise<void> {
    if (run.isBackground || run.command.isDone) return;
    this.checkRoomForJob();
    const named = this.named(run.name);
    // Each move can leave one more shell behind.
    if (this.leftBehind.length > 0) this.checkRoomForShell(named.maxShells);
    if (!(await run.command.toBackground()) || run.isBackground) return;
    run.isBackground = true;
    this.jobs.add(run);
    if (named.foreground === run) named.foreground = undefined;
    run.onBackground?.();
  }

  /** The shell of this name, which is started if it must be and may be. */
  open(name: string, opener: Opener): Promise<NamedShell> {
    this.adopt(name, opener.client);
    const opening = this.openings.get(name);
    if (opening) return opening;
    this.checkOpenable(name, opener);
    const { options, maxShells } = opener;
    const open = (): Promise<Shell> =>
      Shell.open({ ...options, record: this.recordingFor(name, options), maxOutputBytes: MAX_TRANSCRIPT_BYTES });
    return this.admit(name, maxShells, open, { options, outer: undefined });
  }

  /** A client that uses a shell takes over those of its jobs whose own client has gone. */
  adopt(name: string, client: Client | undefined): void {
    for (const job of this.jobs.all) if (job.name === name && isAbandoned(job)) job.client = client;
  }

  /** With `opener`, also of a shell that a call would open. One that is far or reads the user's files is opened for this, since only it knows. */
  async whereaboutsOf(name: string, opener?: Opener): Promise<Whereabouts> {
    const { via, rc, login } = opener?.options ?? {};
    if (opener && !via && !rc && !login && !this.openings.has(name)) {
      this.checkOpenable(name, opener);
      return { shell: name, host: ownHost(), cwd: resolve(opener.options.cwd ?? '.') };
    }
    const { shell } = opener ? await this.openReady(name, opener) : await (this.openings.get(name) ?? this.named(name));
    return { shell: name, host: shell.host, cwd: shell.cwd };
  }

  /** What a shell is, the first time that it is asked. */
  takeOpened(name: string): string | undefined {
    const named = this.shells.get(name);
    if (!named || named.isAnnounced) return undefined;
    named.isAnnounced = true;
    return `${named.shell.name} on ${named.shell.host}`;
  }

  /** Names the shell that a command has started. */
  enter(outer: Run, name: string, opener: Opener): Promise<NamedShell> {
    if (name === 'main')
      throw new PtyrxError('The name "main" is kept for the place where this server runs commands. Give another name.');
    const inner = this.enteredThrough(outer);
    if (inner)
      throw new PtyrxError(`Command ${outer.id} has been entered already, as the shell "${inner.name}". Use that.`);
    const namesake = this.shells.get(name);
    if (namesake && hasEnded(namesake)) this.forget(name);
    if (this.openings.has(name))
      throw new PtyrxError(`There is a shell "${name}" already. Use it, close it, or give another name.`);
    return this.admit(name, opener.maxShells, () => outer.command.enter(), { outer, options: undefined });
  }

  /** The shell that has this command's terminal now. */
  enteredThrough(run: Run): NamedShell | undefined {
    return run.command.isEntered ? this.list().findLast(({ outer }) => outer === run) : undefined;
  }

  named(name: string): NamedShell {
    const named = this.shells.get(name);
    if (named) return named;
    throw this.noShell(name);
  }

  /** The command with this id, or else the shell's current one. */
  find(name: string | undefined, id?: number, client?: Client): Run {
    const run = id === undefined ? currentOf(this.named(name ?? 'main'), client) : this.withId(id);
    if (!run) throw new PtyrxError(`The shell "${name ?? 'main'}" has run no command yet. Use run.`);
    if (client) this.adopt(run.name, client);
    if (name === undefined || name === run.name || run.order.detach) return run;
    throw new PtyrxError(
      `Command ${id} belongs to the shell "${run.name}" and not "${name}", so nothing was done. Give the id alone, or that name.`,
    );
  }

  list(): NamedShell[] {
    return [...this.shells.values()];
  }

  transcript(given?: number, client?: Client): Transcript {
    const id = given ?? latestFor([...this.transcripts.values()], client)?.id;
    if (id === undefined) throw new PtyrxError('No command has run yet. Use run.');
    const stored = this.transcripts.get(id);
    if (stored) return stored.transcript;
    this.checkOwn(id);
    throw new PtyrxError(`The output of command ${id} was dropped to make room. Run the command again.`);
  }

  /** Those that were entered from it go with it. Gives their names. */
  async close(name: string): Promise<string[]> {
    const opening = this.openings.get(name) ?? this.named(name);
    const [, ...inner] = this.forget(name);
    await (await opening).shell.close();
    return inner;
  }

  closeAll(): Promise<void> {
    this.jobs.close();
    this.closed ??= Promise.allSettled([
      ...[...this.scopes].map((scope) => scope.closeAll()),
      ...[...this.openings.keys()].map((name) => this.close(name)),
    ]).then(() => void this.scope?.outer.scopes.delete(this));
    return this.closed;
  }

  /** All the workspaces that share this one's limits. */
  private get family(): Workspace[] {
    const withScopes = (one: Workspace): Workspace[] => [one, ...[...one.scopes].flatMap(withScopes)];
    return this.scope?.outer.family ?? withScopes(this);
  }

  private checkRoomForJob(): void {
    const count = this.family.flatMap((one) => [...one.jobs.running, ...one.leftBehind]).length;
    if (count < MAX_RUNNING_JOBS) return;
    const ids = this.jobs.running.map(({ id }) => id).join(', ');
    const remedy = ids ? `Interrupt one of the ids ${ids}.` : 'Try again when another agent has ended one.';
    throw new PtyrxError(`At most ${MAX_RUNNING_JOBS} jobs can run. ${remedy}`);
  }

  private checkRoomForShell(maxShells: number): void {
    if (this.family.reduce((sum, one) => sum + one.openings.size + one.leftBehind.length, 0) < maxShells) return;
    const names = [...this.openings.keys()].join(', ');
    const remedy = names ? `Use or close one of: ${names}.` : 'Other agents have them all. Try again when one is done.';
    const left = this.leftBehind.map(
      ({ id, name }) => ` The shell that moved with command ${id} still counts, until "${name}" is closed.`,
    );
    throw new PtyrxError(`At most ${maxShells} shells can be open. ${remedy}${left.join('')}`);
  }

  /** The first shell outside any scope gets the file that was named, and each other shell a new one beside it. */
  private recordingFor(name: string, options: ShellOptions): string | undefined {
    if (options.record === undefined) return undefined;
    if (this.scope || recorded.has(options))
      return claimBeside(options.record, this.scope ? `${this.scope.name}-${name}` : name);
    recorded.add(options);
    return options.record;
  }

  private get runs(): Run[] {
    return [...this.list().flatMap(({ foreground }) => foreground ?? []), ...this.jobs.all];
  }

  private keep(named: NamedShell, id: number, command: StartedCommand, order: Order, { client }: Opener): Run {
    const { name, shell, outer } = named;
    const isBackground = order.background === true;
    const transcript = new Transcript(command.sharedText, this.secrets);
    const facts = { id, name, shell, command, transcript, client, outerName: outer?.name };
    const run: Run = { ...facts, order: { ...order, stdin: undefined }, isBackground, toldOfMeanwhile: 0 };
    if (isBackground) this.jobs.add(run);
    else named.foreground = run;
    named.latest = [...named.latest.filter((other) => !isOwn(other, client) && !isAbandoned(other)), run];
    this.transcripts.set(id, { id, client, transcript, startedAt: performance.now() });
    const trim = (): void => this.dropOldTranscripts();
    command.result.then(trim, trim);
    return run;
  }

  /** Replaces a shell that has exited, so that its `cwd` is true. Throws if that is not the folder that was promised. */
  private async openReady(name: string, opener: Opener): Promise<NamedShell> {
    const named = await this.open(name, opener);
    await named.foreground?.stopping;
    if (hasEnded(named))
      throw new PtyrxError(
        `The entered shell "${name}" has ended, so nothing was run. To get there again, run ssh or whatever led there in the shell "${named.outer?.name}", and then use enter with the name "${name}".`,
      );
    await named.shell.ready();
    return named;
  }

  /** A name alone does not say where its shell is, so a command that is meant for another host must not open one here. */
  private checkOpenable(name: string, { opens, insists, options }: Opener): void {
    const namesPlace = insists && options.via;
    if (name !== 'main' && !opens && !namesPlace) throw this.noShell(name);
    if (name === 'main' && namesPlace)
      throw new PtyrxError(
        'The name "main" is kept for the local shell, so nothing was run. With --via, give another name.',
      );
  }

  private noShell(name: string): NoShellError {
    const remedy =
      name === 'main'
        ? 'run opens it.'
        : 'To open a new shell where "main" runs, pass open: true (--open) to run. If the name was an entered shell\'s, enter that again.';
    const names = [...this.openings.keys()].join(', ') || 'none';
    return new NoShellError(`There is no shell "${name}", so nothing was done. Open shells: ${names}. ${remedy}`);
  }

  private withId(id: number): Run {
    const run = this.runs.find((one) => one.id === id);
    if (run) return run;
    this.checkOwn(id);
    throw new PtyrxError(`Command ${id} has ended. read_output gives its text.`);
  }

  private checkOwn(id: number): void {
    if (id >= this.firstId && id <= this.lastId) return;
    throw new PtyrxError(
      `Command ${id} does not exist. It may be of an earlier or another server. Use an id that run gave here, or see list_shells.`,
    );
  }

  /** Holds the name from now on, so that calls which come meanwhile find the same shell. */
  private admit(
    name: string,
    maxShells: number,
    open: () => Promise<Shell>,
    origin: Pick<NamedShell, 'outer' | 'options'>,
  ): Promise<NamedShell> {
    if (this.isClosed)
      throw new PtyrxError(this.scope ? `The scope "${this.scope.name}" is closed.` : 'The server is shutting down.');
    this.checkRoomForShell(maxShells);
    const isCurrent = (): boolean => this.openings.get(name) === opening;
    const opening: Promise<NamedShell> = open().then((shell) => {
      const named = { name, shell, maxShells, latest: [], ...origin };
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

  /** The limit of their number is each scope's own, and that of their bytes is shared. */
  private dropOldTranscripts(): void {
    const all = this.family.flatMap((owner) => [...owner.transcripts.values()].map((one) => ({ ...one, owner })));
    // With room for the next command's, so that the limit holds while that runs too.
    let bytes = all.reduce((sum, { transcript }) => sum + transcript.bytes, MAX_TRANSCRIPT_BYTES);
    for (const { id, transcript, owner } of all.sort((a, b) => a.startedAt - b.startedAt)) {
      if (owner.transcripts.size <= MAX_TRANSCRIPTS && bytes <= MAX_STORED_BYTES) continue;
      if (owner.runs.some((run) => run.id === id && (!run.command.isDone || run.command.keepsShell))) continue;
      owner.transcripts.delete(id);
      owner.jobs.forget(id);
      bytes -= transcript.bytes;
    }
  }
}
