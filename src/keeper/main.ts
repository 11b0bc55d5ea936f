// The keeper's process. It prints a line once it listens, and ends in silence if another keeper does already.
import { once } from 'node:events';
import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { attempt } from '../../drivers/attempt.js';
import { lockExclusively } from '../../drivers/ffi/libc.js';
import { checkPrivate } from './address.js';

const path = process.argv[2];
checkPrivate(dirname(path));
// A model's pattern, such as `(\w+\s?)+ ready`, could otherwise hold every client up.
setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');

// Keepers that start at once take turns, so none takes a new socket for a stale one.
const folder = openSync(dirname(path), 'r');
lockExclusively(folder);
if (!(await isServed())) {
  rmSync(path, { force: true });
  await (await import('./keeper.js')).serve(path);
  attempt(() => writeSync(1, '\n'));
}
closeSync(folder);

function isServed(): Promise<boolean> {
  const socket = connect(path);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
