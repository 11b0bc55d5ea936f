import { hasProcFiles } from '../process/proc-files.js';
import { groupMembers } from '../process/process-table.js';
import { type TtyInterest, waitOnTty } from '../process/tty-readers.js';
import type { PtyDevice } from './pty-device.js';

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
