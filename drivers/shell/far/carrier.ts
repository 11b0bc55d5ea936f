import { randomBytes } from 'node:crypto';
import { basename } from 'node:path';
import { concatWith, defer, distinct, filter, map, type Observable, scan, take, takeWhile, tap } from 'rxjs';
import { lazy } from '../../lazy.js';
import { withoutHostTerminal } from '../../pty/own-environment.js';
import { PtyProcess } from '../../pty/pty-process.js';
import { type FarPty, StreamPty } from '../../pty/stream-pty.js';
import type { Size } from '../../size.js';
import type { TransportOptions } from '../transport.js';
import { bootstrap, scriptLines } from './far-lines.js';
import { handedOver } from './handed-over.js';

/** Enough to find a prompt that is split between two chunks. */
const PROMPT_WINDOW = 64;

/** What `env` prints when a carrier has run that word alone. sh always sets the first. */
const VARIABLES = /^(PWD|PATH|HOME)=\//m;
const CLEAR = '\x1b[H\x1b[2J\x1b[3J';
const TAKES_ONE_STRING = `This carrier takes one string, and ptyrx adds several words to via.\r
Join them, as in ['sh', '-c', 'exec su USER -c "$*"', 'sh'],\r
or use a carrier that takes words, such as ['runuser', '-u', 'USER', '--'].\r\n`;

/** A program that carries a terminal, or a function that opens a far pty which runs `argv`. No word of that needs quoting. */
export type Via = readonly string[] | ((request: Size & { readonly argv: string[] }) => FarPty | PromiseLike<FarPty>);

/** One connection through a carrier, to a plain sh that runs a script as soon as it is there. */
export class Carrier {
  readonly pty: PtyProcess | StreamPty;
  /** The pty's output, with advice for a carrier that takes one string, and without the variables that it prints. */
  readonly data$: Observable<Uint8Array>;
  isConnected = false;
  private hasListedVariables = false;

  constructor(via: Via, options: TransportOptions, script: string) {
    const { cols, rows, carrier = {} } = options;
    // The prompt says that sh is there, so nothing is typed at a login prompt. ssh joins these words for a shell to
    // split and docker does not, so none of them may need quoting.
    const token = `ptyrx-${randomBytes(6).toString('hex')}`;
    // Without job control, which sh cannot switch off again in a pid namespace that its group's leader is outside of.
    const command = ['env', `PS1=${token}`, 'HISTFILE=/dev/null', 'ENV=', 'PROMPT_COMMAND=', 'sh', '-i', '+m'];
    if (typeof via === 'function') this.pty = new StreamPty(() => via({ argv: command, cols, rows }), { cols, rows });
    else {
      const [file, ...args] = withoutEscapes(via);
      const env = { ...withoutHostTerminal(), ...carrier.env };
      this.pty = new PtyProcess(file, [...args, ...command], { cols, rows, cwd: carrier.cwd, env }, 'attached');
    }
    // Some, such as su, refuse the other words and run nothing.
    const mayTakeString = typeof via !== 'function' && /^(-[a-z]*c|--(command|run))$/.test(via.at(-1) ?? '');
    this.data$ = this.pty.data$.pipe(
      map((bytes) => (this.hasListedVariables && !this.isConnected ? Buffer.from(CLEAR + TAKES_ONE_STRING) : bytes)),
      concatWith(
        defer(() =>
          mayTakeString && !this.isConnected && !this.hasListedVariables ? [Buffer.from(TAKES_ONE_STRING)] : [],
        ),
      ),
    );
    const quieten = lazy(() => this.pty.write(`${bootstrap(`printf "\\033[H\\033[2J%s-quiet\\n" ${token}`)}\n`));
    if (typeof via !== 'function') {
      const early$ = this.pty.data$.pipe(takeWhile(() => !this.isConnected));
      handedOver(via, early$).subscribe(() => quieten());
    }
    this.pty.data$
      .pipe(
        map((bytes) => Buffer.from(bytes).toString('latin1')),
        // A carrier that prints its arguments shows the token too.
        scan((seen, text) => (seen.slice(-PROMPT_WINDOW) + text).replaceAll(`PS1=${token}`, ''), ''),
        tap((seen) => {
          this.hasListedVariables ||= VARIABLES.test(seen);
        }),
        map((seen) => [token, `${token}-quiet`].findLastIndex((prompt) => seen.includes(prompt))),
        filter((prompt) => prompt >= 0),
        distinct(),
        take(2),
      )
      .subscribe((prompt) => {
        this.isConnected = true;
        // The script waits until the echo is off, or that would bury whatever goes wrong.
        if (prompt === 0) quieten();
        else this.pty.write(scriptLines(script));
      });
  }
}

/** A carrier's command line, with the option that stops its client from acting on what is sent through it. */
export function withoutEscapes(via: readonly string[]): string[] {
  const ssh = via.findIndex((word) => basename(word) === 'ssh');
  // Further along, the word could be a host's or a container's name, unless an option follows it.
  if (ssh === 0 || (ssh > 0 && /^-[a-zA-Z]*t/.test(via[ssh + 1] ?? ''))) return insert(via, ssh + 1, '-e', 'none');
  const client = via.findIndex((word) => ['docker', 'podman'].includes(basename(word)));
  const verb = via.findIndex((word, at) => at > client && (word === 'exec' || word === 'run'));
  // `docker compose` has no such option.
  if (client < 0 || verb < 0 || via.slice(client, verb).includes('compose')) return [...via];
  // Docker's keys can be changed but not turned off. It holds the first back until another byte comes, so that is a rare one.
  return insert(via, verb + 1, `--detach-keys=ctrl-^,${[...randomBytes(8).toString('hex')].join(',')}`);
}

function insert(words: readonly string[], at: number, ...added: string[]): string[] {
  return [...words.slice(0, at), ...added, ...words.slice(at)];
}
