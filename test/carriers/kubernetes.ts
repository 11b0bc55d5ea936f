// The least that runs a pod: etcd, the API server, containerd and a kubelet. A pod names its node, so no scheduler is needed.
import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { locate } from '../../scripts/test-programs.js';
import { tarOf } from './images.js';
import { call, once, serve } from './programs.js';

/** The kubelet refuses loopback for its own address, so it gets a bridge inside our network namespace. */
const NODE_ADDRESS = '192.0.2.1';

export async function startKubernetes(folder) {
  const write = (name, content) => {
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
    return join(folder, name);
  };
  for (const words of ['link add node type bridge', `address add ${NODE_ADDRESS}/24 dev node`, 'link set node up'])
    call(['ip', ...words.split(' ')]);
  const kubeconfig = startApiServer(folder, write);
  const kubectl = [locate('kubectl'), '--kubeconfig', kubeconfig, '--cache-dir', join(folder, 'cache')];
  const socket = startContainerd(folder, write);
  const ctr = [locate('ctr'), '--address', socket, '--namespace', 'k8s.io'];
  await once([...ctr, 'version']);
  await once([...kubectl, 'get', 'namespace', 'default']);
  const settings = {
    apiVersion: 'kubelet.config.k8s.io/v1beta1',
    kind: 'KubeletConfiguration',
    containerRuntimeEndpoint: `unix://${socket}`,
    address: '127.0.0.1',
    authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
    authorization: { mode: 'AlwaysAllow' },
    failSwapOn: false,
    cgroupsPerQOS: false,
    enforceNodeAllocatable: [],
    evictionHard: { 'memory.available': '1Mi' },
    imageGCHighThresholdPercent: 100,
    volumePluginDir: join(folder, 'plugins'),
  };
  const places = ['--root-dir', join(folder, 'kubelet'), '--cert-dir', join(folder, 'kubelet-certificates')];
  const files = ['--kubeconfig', kubeconfig, '--config', write('kubelet.json', settings)];
  serve(folder, [locate('kubelet'), ...files, ...places, '--hostname-override=localhost', `--node-ip=${NODE_ADDRESS}`]);

  return async (root) => {
    const name = basename(root);
    call([...ctr, 'images', 'import', '--snapshotter=native', imageArchive(root, name)]);
    const container = { name, image: `localhost/${name}:1`, imagePullPolicy: 'Never' };
    const securityContext = { runAsUser: 1000, readOnlyRootFilesystem: true };
    const containers = [{ ...container, securityContext, volumeMounts: [{ name: 'tmp', mountPath: '/tmp' }] }];
    const spec = { nodeName: 'localhost', hostNetwork: true, containers, volumes: [{ name: 'tmp', emptyDir: {} }] };
    call([...kubectl, 'apply', '-f', write('pod.json', { apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec })]);
    await once([...kubectl, 'exec', name, '--', 'true']);
    return { via: [...kubectl, 'exec', '-it', name, '--'] };
  };
}

/** Gives the path of a kubeconfig for it. */
function startApiServer(folder, write) {
  serve(folder, [locate('etcd'), '--data-dir', join(folder, 'etcd'), '--unsafe-no-fsync']);
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = write('accounts.key', privateKey.export({ type: 'pkcs1', format: 'pem' }));
  const flags = {
    'etcd-servers': 'http://127.0.0.1:2379',
    'bind-address': '127.0.0.1',
    'advertise-address': NODE_ADDRESS,
    'cert-dir': join(folder, 'certificates'),
    'token-auth-file': write('tokens.csv', `${token},admin,admin,system:masters\n`),
    'service-account-key-file': key,
    'service-account-signing-key-file': key,
    'service-account-issuer': 'https://localhost',
    'endpoint-reconciler-type': 'none',
    'disable-admission-plugins': 'ServiceAccount',
    'kubelet-preferred-address-types': 'Hostname',
  };
  serve(folder, [locate('kube-apiserver'), ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)]);
  return write('kubeconfig.json', {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'test', cluster: { server: 'https://127.0.0.1:6443', 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  });
}

/** Gives its socket. The image with only busybox serves as each pod's sandbox too. */
function startContainerd(folder, write) {
  const socket = '/run/containerd-test.sock';
  const settings = `version = 2
root = "${join(folder, 'containerd')}"
disabled_plugins = ["io.containerd.internal.v1.opt"]
[grpc]
address = "${socket}"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "localhost/sh:1"
restrict_oom_score_adj = true
disable_apparmor = true
[plugins."io.containerd.grpc.v1.cri".cni]
conf_dir = "${join(folder, 'cni')}"
[plugins."io.containerd.grpc.v1.cri".containerd]
snapshotter = "native"
`;
  serve(folder, [locate('containerd'), '--config', write('containerd.toml', settings)]);
  return socket;
}

/** In the form that `docker save` writes. */
function imageArchive(root, name) {
  const parts = `${root}-image`;
  const layer = readFileSync(tarOf(root));
  const rootfs = { type: 'layers', diff_ids: [`sha256:${createHash('sha256').update(layer).digest('hex')}`] };
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
  const config = { architecture, os: 'linux', config: { Env: ['PATH=/bin'], Cmd: ['sleep', '9999'] }, rootfs };
  const manifest = [{ Config: 'config.json', RepoTags: [`localhost/${name}:1`], Layers: ['layer.tar'] }];
  mkdirSync(parts);
  writeFileSync(join(parts, 'layer.tar'), layer);
  writeFileSync(join(parts, 'config.json'), JSON.stringify(config));
  writeFileSync(join(parts, 'manifest.json'), JSON.stringify(manifest));
  return tarOf(parts);
}
