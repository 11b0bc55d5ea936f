// Bundled into one file, and without commander, because clients start a driver for each test.

import { closeSync, fstatSync } from 'node:fs';
import { Socket } from 'node:net';
import { messageOf, SpawnError } from '../../drivers/errors.js';
import { inheritedDescriptors } from '../../drivers/process/inherited-descriptors.js';
import type { Pty, PtyOptions } from '../../drivers/pty/pty-process.js';
import { parseSize, type Size } from '../../drivers/size.js';
import { protocolEngine } from '../../operators/engines/on-engine.js';
import { spawnPty } from '../pty.js';
import { serveProtocol } from '../sinks/protocol.js';

const USAGE = `Usage: vtermdriver --control-via-fd0 [OPTIONS] [--] PROGRAM [ARGUMENTS...]

Runs PROGRAM in a terminal emulator that a test inspects through the socket on descriptor 0.

  --control-via-fd0      take commands on descriptor 0, and answer there
  --propagate-exit-code  exit with the program's code instead of 0
  --size COLSxROWS       the terminal's size (default: 80x24)
  -h, --help             show this help
`;

async function main(): Promise<number> {
  const descriptors = inheritedDescriptors();
  const { flags, size, command } = parseArguments(process.argv.slice(2));
  if (!flags.has('--control-via-fd0') || flags.has('--help') || flags.has('-h')) {
    process.stdout.write(USAGE);
    return 0;
  }
  if (command.length === 0) throw new Error('No program was given. See --help.');
  if (!fstatSync(0).isSocket()) throw new Error('Descriptor 0 must be one end of a socket pair.');

  const emulator = protocolEngine(process.env.PTYRX_ENGINE || undefined);
  const program = start(command, { ...size, descriptors, env: { TERM: process.env.TERM } });
  // One of them may be the client's end of the control socket. Holding it would hide that the client has gone.
  for (const fd of descriptors) closeSync(fd);
  const code = await serveProtocol(new Socket({ fd: 0, allowHalfOpen: true }), program, { ...size, emulator });
  return flags.has('--propagate-exit-code') ? code : 0;
}

function parseArguments(words: string[]): { flags: Set<string>; size: Size | undefined; command: string[] } {
  const flags = new Set<string>();
  let size: Size | undefined;
  while (words[0]?.startsWith('-')) {
    const word = words.shift() as string;
    if (word === '--') break;
    if (word === '--size') size = parseSize(words.shift() ?? '');
    else if (word.startsWith('--size=')) size = parseSize(word.slice('--size='.length));
    else if (['--control-via-fd0', '--propagate-exit-code', '--help', '-h'].includes(word)) flags.add(word);
    else throw new Error(`Unknown option ${word}. See --help.`);
  }
  return { flags, size, command: words };
}

function start([file, ...args]: readonly string[], options: PtyOptions): Pty | SpawnError {
  try {
    return spawnPty(file, args, options);
  } catch (error) {
    if (!(error instanceof SpawnError)) throw error;
    complain(error);
    return error;
  }
}

function complain(error: unknown): void {
  process.stderr.write(`vtermdriver: ${messageOf(error)}\n`);
}

main().then(
  (code) => {
    process.exitCode = code;
  },
  (error) => {
    complain(error);
    process.exitCode = 1;
  },
);
