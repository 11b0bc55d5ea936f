import { hasProcFiles, readIfAllowed } from '../process/proc-files.js';
import { groupMembers } from '../process/process-table.js';
import { NO_WAIT, type TtyInterest, type TtyWait, UNKNOWN_WAIT, waitOnTty } from '../process/tty-readers.js';
import type { PtyDevice } from './pty-device.js';

/** These pass input on to a program on another terminal. */
const RELAYS = /^(ssh|mosh-client|docker|podman|kubectl|script|screen|tmux.*)$/;

/** The processes of the foreground job in the session of `leader`, if that has read all its input. */
export function foregroundOf(device: PtyDevice, leader: number): number[] | undefined {
  const group = device.foregroundGroup;
  if (group === undefined || device.hasUnreadInput) return undefined;
  return hasProcFiles ? groupMembers(leader, group) : [];
}

/** Whether the foreground job has read all its input, and waits for more. */
export function interestOfForeground(device: PtyDevice, leader: number): TtyInterest {
  const pids = foregroundOf(device, leader);
  return pids ? waitOnTty(pids, device.path).interest : 'none';
}

/** How the program that input is meant for waits. Behind a relay, such as ssh, that is unknown. */
export function waitOfRecipient(device: PtyDevice, leader: number): TtyWait {
  const pids = foregroundOf(device, leader);
  if (!pids) return NO_WAIT;
  const isRelayed = pids.some((pid) => RELAYS.test(readIfAllowed(`/proc/${pid}/comm`)?.trim() ?? ''));
  return isRelayed ? UNKNOWN_WAIT : waitOnTty(pids, device.path);
}
