import { groupMembers } from '../process/session.js';
import { interestInTty } from '../process/tty-readers.js';
import type { PtyProcess } from '../pty/pty-process.js';
import type { Activity } from './transport.js';

/** Decides from the state of the tty and its processes, and never from what they have printed. */
export function probeForeground({ device, pid, queuedBytes }: PtyProcess): Activity {
  const group = device.foregroundGroup;
  if (group === undefined || queuedBytes > 0 || device.hasUnreadInput) return 'busy';
  const interest = interestInTty(groupMembers(pid, group), device.path);
  if (interest === 'none') return 'busy';
  const { settings } = device;
  // This also holds for sudo, whose /proc entries are closed to us.
  return settings.has('canonical') && !settings.has('echo') ? 'password' : interest;
}
