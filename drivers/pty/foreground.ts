import { hasProcFiles } from '../process/proc-files.js';
import { groupMembers } from '../process/process-table.js';
import { interestInTty, type TtyInterest } from '../process/tty-readers.js';
import type { PtyDevice } from './pty-device.js';

/** Whether the foreground job of the session of `leader` has read all its input, and waits for more. */
export function interestOfForeground(device: PtyDevice, leader: number): TtyInterest {
  const group = device.foregroundGroup;
  if (group === undefined || device.hasUnreadInput) return 'none';
  return hasProcFiles ? interestInTty(groupMembers(leader, group), device.path) : 'unknown';
}
