import { closeSync, constants, existsSync, openSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { isReadable, TtySettings } from '../ffi/libc.js';
import { type InnerTerminal, terminalsBehind } from '../process/relays.js';
import { NO_WAIT, type TtyWait, waitOnTty } from '../process/tty-readers.js';
import { foregroundOf } from '../pty/foreground.js';
import type { PtyProcess } from '../pty/pty-process.js';

/** What the foreground job is blocked on. */
export interface Activity extends TtyWait {
  /** Its tty reads lines with echo off. */
  readonly hidesInput: boolean;
}

export const BUSY: Activity = { ...NO_WAIT, hidesInput: false };
const MAX_RELAYS = 4;

/** Decides from the state of the tty and its processes, and never from what they have printed. */
export function probeForeground({ device, pid, queuedBytes }: PtyProcess): Activity {
  // Asking makes the kernel deliver the keys that are on their way, so a reader is not seen asleep from before them.
  void device.hasUnreadInput;
  const pids = queuedBytes > 0 ? undefined : foregroundOf(device, pid);
  return pids ? probe(pids, device.path, () => device.settings, MAX_RELAYS) : BUSY;
}

function probe(
  pids: readonly number[],
  path: string,
  settingsOf: () => TtySettings | undefined,
  relays: number,
): Activity {
  const wait = waitOnTty(pids, path);
  const settings = wait.interest === 'none' ? undefined : settingsOf();
  if (!settings) return BUSY;
  // A relay passes each key on as it comes. One that reads lines is asking for itself.
  const behind = relays > 0 && !settings.has('canonical') ? terminalsBehind(pids) : [];
  if (behind.length === 0) return { ...wait, hidesInput: settings.has('canonical') && !settings.has('echo') };
  const found = behind.map((inner) => probe(inner.pids, inner.path, () => settingsIfDrained(inner), relays - 1));
  return found.find(({ interest }) => interest !== 'none') ?? BUSY;
}

/** Nothing if the terminal has input that is still unread, or cannot be opened. */
function settingsIfDrained({ path: name, pids: [pid] }: InnerTerminal): TtySettings | undefined {
  // A container numbers its terminals anew, so here the same name may be another terminal's.
  const inside = `/proc/${pid}/root${name}`;
  const path = existsSync(inside) ? inside : name;
  const fd = attempt(() => openSync(path, constants.O_RDONLY | constants.O_NOCTTY | constants.O_NONBLOCK));
  if (fd === undefined) return undefined;
  const settings = isReadable(fd) ? undefined : TtySettings.of(fd);
  closeSync(fd);
  return settings;
}
