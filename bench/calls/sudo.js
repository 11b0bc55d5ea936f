import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chmodSync, chownSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const USER_ID = 54_321;
const AS_USER = fileURLToPath(new URL('sudo-as-user.js', import.meta.url));
/** The mounts are private to these processes, so the machine keeps its accounts, and gets no log or time stamp. */
const ENTER = `set -e
for name in passwd shadow sudoers; do mount --bind "$name" "/etc/$name"; done
for path in /run /var/lib/sudo; do mount -t tmpfs none "$path"; done
exec setpriv --reuid ${USER_ID} --regid ${USER_ID} --clear-groups "$@"`;

/** The real sudo and apt, with a made-up user and a scratch root. The host is that user, so sudo's processes are closed to it. */
export function sudo(folder, prepareApt) {
  if (process.env.PTYRX_BENCH_ROOT !== '1') return { skipped: 'it needs root, and `PTYRX_BENCH_ROOT=1`' };
  if (process.getuid() !== 0) throw new Error('With PTYRX_BENCH_ROOT=1, run the benchmark as root.');
  execFileSync('sh', ['-c', prepareApt(folder).command], { cwd: folder, stdio: 'pipe' });

  const password = randomUUID();
  const hash = execFileSync('openssl', ['passwd', '-6', '-stdin'], { input: password, encoding: 'utf8' }).trim();
  const files = {
    passwd: `root:x:0:0::${folder}:/bin/sh\ntrial:x:${USER_ID}:${USER_ID}::${folder}:/bin/sh\n`,
    shadow: `root:*:1::::::\ntrial:${hash}:1::::::\n`,
    sudoers: 'Defaults use_pty, !syslog, !fqdn\ntrial ALL=(root) ALL\n',
  };
  for (const [name, text] of Object.entries(files))
    writeFileSync(join(folder, name), text, { mode: name === 'passwd' ? 0o444 : 0o400 });
  chmodSync(dirname(folder), 0o711);
  chownSync(folder, USER_ID, USER_ID);

  const args = ['--mount', '--propagation=private', 'sh', '-c', ENTER, 'sh', process.execPath, AS_USER];
  const env = { PATH: process.env.PATH, HOME: folder, LANG: 'C.UTF-8' };
  return JSON.parse(execFileSync('unshare', args, { cwd: folder, env, input: password }));
}
