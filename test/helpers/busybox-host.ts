import { locate } from '../../scripts/test-programs.js';
import { fillWithBusybox } from './busybox-root.js';
import { scratchFolder } from './system.js';

/** A carrier into a host named `box`, which has only busybox, and nowhere to write but /work. */
export function busyboxHost(t) {
  const root = scratchFolder(t);
  fillWithBusybox(root, locate('busybox'));
  const rest =
    '/ --dev-bind /dev /dev --proc /proc --tmpfs /work --chdir /work --unshare-uts --hostname box --setenv PATH /bin';
  return [locate('bwrap'), '--ro-bind', root, ...rest.split(' ')];
}
