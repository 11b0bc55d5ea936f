// Each `start` gives a function that starts an image, and gives the carrier into it. Only for use under `isolated()`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { locate } from '../../scripts/test-programs.js';
import { startSshServer } from '../helpers/ssh-server.js';
import { tarOf } from './images.js';
import { startKubernetes } from './kubernetes.js';
import { call, once, serve } from './programs.js';

export const SERVERS = {
  ssh: { needs: ['ssh', 'sshd', 'ssh-keygen'], start: () => sshInto },
  docker: { needs: ['docker', 'dockerd'], start: async (folder) => containersOf(await startDocker(folder)) },
  podman: { needs: ['podman', 'runc'], start: (folder) => containersOf(podmanIn(folder)) },
  kubernetes: { needs: ['containerd', 'ctr', 'etcd', 'kube-apiserver', 'kubelet', 'kubectl'], start: startKubernetes },
};

async function sshInto(root) {
  for (const folder of ['dev', 'proc']) call(['mount', '--rbind', `/${folder}`, join(root, folder)]);
  const chroot = `exec ${locate('chroot')} --userspec=1000:1000 ${root} /bin/env -i PATH=/bin TERM=$TERM`;
  const server = await startSshServer({
    ForceCommand: `chown 1000 $SSH_TTY; ${chroot} sh -c "exec $SSH_ORIGINAL_COMMAND"`,
  });
  return { via: server.via(), stop: server.stop };
}

export async function startDocker(folder) {
  const socket = `unix://${join(folder, 'docker.sock')}`;
  writeFileSync(join(folder, 'daemon.json'), '{}');
  const places = ['--data-root', join(folder, 'data'), '--config-file', join(folder, 'daemon.json')];
  serve(folder, [
    locate('dockerd'),
    '-H',
    socket,
    ...places,
    '--iptables=false',
    '--bridge=none',
    '--storage-driver=vfs',
  ]);
  mkdirSync(join(folder, 'client'));
  const docker = [locate('docker'), '--config', join(folder, 'client'), '-H', socket];
  await once([...docker, 'info']);
  return docker;
}

function podmanIn(folder) {
  const places = ['--root', join(folder, 'data'), '--runroot', '/run/podman-test', '--events-backend=none'];
  return [locate('podman'), ...places, '--runtime=runc', '--storage-driver=vfs', '--cgroup-manager=cgroupfs'];
}

function containersOf(client) {
  const limits = ['--ulimit=nofile=1024:1024', '--ulimit=nproc=1024:1024'];
  const options = ['--network=none', '--read-only', '--tmpfs=/tmp', '--user=1000:1000', '--env=PATH=/bin', ...limits];
  return (root) => {
    const name = basename(root);
    call([...client, 'import', tarOf(root), `localhost/${name}`]);
    call([...client, 'run', '--detach', '--name', name, ...options, `localhost/${name}`, 'sleep', '9999']);
    return {
      via: [...client, 'exec', '-it', name],
      viaNew: [...client, 'run', '--rm', '-it', ...options, `localhost/${name}`],
    };
  };
}
