import { Subject } from 'rxjs';
import type { Size } from '../../drivers/size.js';
import { isRequest } from '../../operators/bytes.js';
import type { TerminalInput } from '../../operators/guard/messages.js';
import { record } from '../recordings/record.js';

/** An asciicast of what a shell's screen was given, with marks that have no nonce around each command. */
export class ShellRecording {
  /** Set while a shell starts. The screen then shows our own set-up, which is cleared afterwards. */
  skipsOutput = false;
  private readonly input = new Subject<TerminalInput>();
  private failure: unknown;
  private isInCommand = false;
  /** What follows a command's end, until its exit code is known. */
  private held: TerminalInput[] | undefined;

  /** Throws if the file cannot be made. */
  constructor(path: string, size: Size) {
    this.input.pipe(record(path, size)).subscribe({
      error: (error) => {
        this.failure = error;
      },
    });
    if (this.failure) throw this.failure;
  }

  add(input: TerminalInput): void {
    if (this.skipsOutput && !isRequest(input)) return;
    if (this.held) this.held.push(input);
    else this.input.next(input);
  }

  startCommand(text: string): void {
    const escaped = text.replace(/[\0- ;\\\x7f]/g, (one) => `\\x${one.charCodeAt(0).toString(16).padStart(2, '0')}`);
    this.isInCommand = true;
    this.mark(`E;${escaped}`);
    this.mark('C');
  }

  endOutput(): void {
    this.held ??= [];
  }

  endCommand(exitCode: number | undefined): void {
    const { held = [] } = this;
    this.held = undefined;
    if (this.isInCommand) this.mark(exitCode === undefined ? 'D' : `D;${exitCode}`);
    this.isInCommand = false;
    for (const input of held) this.add(input);
  }

  /** Throws if some of it could not be written. */
  close(): void {
    this.endCommand(undefined);
    this.input.complete();
    if (this.failure) throw this.failure;
  }

  private mark(fields: string): void {
    this.add(Buffer.from(`\x1b]633;${fields}\x07`));
  }
}
