import { execFileSync, spawn } from 'node:child_process';
import { openSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const logs = [];

export function call([file, ...args]) {
  return execFileSync(file, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
}

/** It ends with the namespace. */
export function serve(folder, [file, ...args]) {
  const path = join(folder, `${basename(file)}.log`);
  const log = openSync(path, 'w');
  logs.push(path);
  spawn(file, args, { stdio: ['ignore', log, log] }).unref();
}

/** These servers announce nothing, so they are asked until they answer. */
export async function once(command) {
  for (let tries = 1; ; tries++) {
    try {
      return call(command);
    } catch (cause) {
      if (tries === 300)
        throw new Error(logs.map((path) => readFileSync(path, 'utf8').slice(-2000)).join('\n\n'), { cause });
      await delay(250);
    }
  }
}
