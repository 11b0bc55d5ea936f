import { interestOfForeground } from '../pty/foreground.js';
import type { PtyProcess } from '../pty/pty-process.js';
import type { Activity } from './transport.js';

/** Decides from the state of the tty and its processes, and never from what they have printed. */
export function probeForeground({ device, pid, queuedBytes }: PtyProcess): Activity {
  const interest = queuedBytes > 0 ? 'none' : interestOfForeground(device, pid);
  if (interest === 'none') return 'busy';
  const { settings } = device;
  // This also holds for sudo, whose /proc entries are closed to us.
  return settings.has('canonical') && !settings.has('echo') ? 'password' : interest;
}
