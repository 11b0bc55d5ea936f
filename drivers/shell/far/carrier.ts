import { randomBytes } from 'node:crypto';
import { distinct, filter, map, scan, take } from 'rxjs';
import { withoutHostTerminal } from '../../pty/own-environment.js';
import { PtyProcess } from '../../pty/pty-process.js';
import type { TransportOptions } from '../transport.js';
import { withoutEscapes } from './carrier-escapes.js';
import { bootstrap, scriptLines } from './far-lines.js';

/** Enough to find a prompt that is split between two chunks. */
const PROMPT_WINDOW = 64;

/** One connection through a carrier, to a plain sh that runs a script as soon as it is there. */
export class Carrier {
  readonly pty: PtyProcess;
  isConnected = false;

  constructor(via: readonly string[], options: TransportOptions, script: string) {
    const [file, ...args] = withoutEscapes(via);
    const { cols, rows, carrier = {} } = options;
    // The prompt says that sh is there, so nothing is typed at a login prompt. ssh joins these words for a shell to
    // split and docker does not, so none of them may need quoting.
    const token = `ptyrx-${randomBytes(6).toString('hex')}`;
    // Without job control, which sh cannot switch off again in a pid namespace that its group's leader is outside of.
    const command = ['env', `PS1=${token}`, 'HISTFILE=/dev/null', 'ENV=', 'PROMPT_COMMAND=', 'sh', '-i', '+m'];
    const env = { ...withoutHostTerminal(), ...carrier.env };
    this.pty = new PtyProcess(file, [...args, ...command], { cols, rows, cwd: carrier.cwd, env });
    this.pty.data$
      .pipe(
        map((bytes) => Buffer.from(bytes).toString('latin1')),
        // A carrier that prints its arguments shows the token too.
        scan((seen, text) => (seen.slice(-PROMPT_WINDOW) + text).replaceAll(`PS1=${token}`, ''), ''),
        map((seen) => [token, `${token}-quiet`].findLastIndex((prompt) => seen.includes(prompt))),
        filter((prompt) => prompt >= 0),
        distinct(),
        take(2),
      )
      .subscribe((prompt) => {
        this.isConnected = true;
        // The script waits until the echo is off, or that would bury whatever goes wrong.
        this.pty.write(
          prompt === 0 ? `${bootstrap(`printf "\\033[H\\033[2J%s-quiet\\n" ${token}`)}\n` : scriptLines(script),
        );
      });
  }
}
