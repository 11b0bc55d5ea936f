const SET_UP = `for folder in /run /var/lib/containers /var/lib/cni /var/log /etc/docker; do
  if [ -d $folder ]; then mount -t tmpfs tmpfs $folder || exit; fi
done
mount --make-rshared / && ip link set lo up && "$@"`;

/**
 * A command line for namespaces of its own. Its servers reach nothing outside, no client finds a default socket there,
 * and all of them end with it. The first process is a shell, which collects the orphans.
 */
export function isolated(...command) {
  return [
    'unshare',
    '--net',
    '--mount',
    '--pid',
    '--fork',
    '--mount-proc',
    '--kill-child',
    'sh',
    '-c',
    `${SET_UP}; exit`,
    '-',
    ...command,
  ];
}
