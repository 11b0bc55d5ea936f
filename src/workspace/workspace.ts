import { PtyrxError } from '../../drivers/errors.js';
import type { StartedCommand } from '../shell/command.js';
import type { ShellOptions } from '../shell/options.js';
import { Shell } from '../shell/shell.js';
import { MAX_TRANSCRIPT_BYTES, Transcript } from './transcript.js';

/** The oldest transcripts are dropped past either of these. */
const MAX_TRANSCRIPTS = 200;
const MAX_STORED_BYTES = 256 * 1024 * 1024;

export interface Run {
  readonly id: number;
  readonly name: string;
  readonly shell: Shell;
  readonly command: StartedCommand;
  /** Set when its request is cancelled. The next command waits for this, instead of being refused. */
  stopping?: Promise<unknown>;
}

/** The named shells of one MCP client, and the text of their commands. */
export class Workspace {
  private readonly shells = new Map<string, Promise<Shell>>();
  private readonly latest = new Map<string, Run>();
  private readonly transcripts = new Map<number, Transcript>();
  private lastId = 0;
  private isClosed = false;

  constructor(
    private readonly options: ShellOptions,
    private readonly maxShells: number,
  ) {}

  /** Opens the shell if it must. Throws if it is busy. */
  async start(name: string, text: string): Promise<Run> {
    const shell = await (this.shells.get(name) ?? this.open(name));
    await this.latest.get(name)?.stopping;
    const running = this.latest.get(name)?.command;
    if (running && !running.isDone) {
      throw new PtyrxError(
        `The shell "${name}" is still running: ${abbreviate(running.commandLine)}\n` +
          'Your command was not run. Use wait, send or interrupt on that one, or run yours in a shell of another name.',
      );
    }
    const run = { id: ++this.lastId, name, shell, command: shell.start(text) };
    this.latest.set(name, run);
    this.transcripts.set(run.id, new Transcript(run.command.output$, run.command.textOptions));
    const trim = (): void => this.dropOldTranscripts();
    run.command.result.then(trim, trim);
    return run;
  }

  /** The command that is running in a shell, or else its last one. */
  runIn(name: string): Run {
    const run = this.latest.get(name);
    if (run) return run;
    throw new PtyrxError(
      `There is no shell "${name}". Open shells: ${[...this.latest.keys()].join(', ') || 'none'}. run opens one.`,
    );
  }

  list(): Run[] {
    return [...this.latest.values()];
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

  async close(name: string): Promise<void> {
    const opening = this.shells.get(name) ?? this.runIn(name).shell;
    this.shells.delete(name);
    this.latest.delete(name);
    await (await opening).close();
  }

  async closeAll(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([...this.shells.keys()].map((name) => this.close(name)));
  }

  private open(name: string): Promise<Shell> {
    if (this.isClosed) throw new PtyrxError('The server is shutting down.');
    if (this.shells.size >= this.maxShells) {
      throw new PtyrxError(
        `At most ${this.maxShells} shells can be open. Use or close one of: ${[...this.shells.keys()].join(', ')}.`,
      );
    }
    const opening = Shell.open({ ...this.options, maxOutputBytes: MAX_TRANSCRIPT_BYTES });
    this.shells.set(name, opening);
    opening.catch(() => this.shells.delete(name));
    return opening;
  }

  private dropOldTranscripts(): void {
    const running = this.list().flatMap(({ id, command }) => (command.isDone ? [] : [id]));
    let bytes = [...this.transcripts.values()].reduce((sum, transcript) => sum + transcript.bytes, 0);
    for (const [id, transcript] of this.transcripts) {
      if (this.transcripts.size <= MAX_TRANSCRIPTS && bytes <= MAX_STORED_BYTES) return;
      if (running.includes(id)) continue;
      this.transcripts.delete(id);
      bytes -= transcript.bytes;
    }
  }
}

export function abbreviate(text: string, length = 200): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
