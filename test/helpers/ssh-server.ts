import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { locate } from '../../scripts/test-programs.js';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real OpenSSH server on loopback, with throwaway keys and a configuration of its own. */
export async function startSshServer(more = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'ptyrx-sshd-'));
  const path = (name) => join(folder, name);
  for (const key of ['host', 'user'])
    execFileSync(locate('ssh-keygen'), ['-q', '-t', 'ed25519', '-N', '', '-f', path(key)]);
  // Started by root, sshd insists on its empty folder for privilege separation.
  if (process.getuid() === 0) for (const empty of ['/run/sshd', '/var/empty']) mkdirSync(empty, { recursive: true });
  const port = await freePort();
  const { username } = userInfo();
  const settings = {
    ListenAddress: `127.0.0.1:${port}`,
    HostKey: path('host'),
    AuthorizedKeysFile: path('user.pub'),
    PasswordAuthentication: 'yes',
    PermitRootLogin: 'prohibit-password',
    AllowUsers: username,
    StrictModes: 'no',
    PidFile: 'none',
    // programs.ts puts the bash under test first on our PATH.
    SetEnv: `HOME=${folder}${process.env.PTYRX_TEST_BASH ? ` "PATH=${process.env.PATH}"` : ''}`,
    ...more,
    // Only those who cannot log in are asked for a password.
    [`Match User ${username}\n`]: 'PasswordAuthentication no',
  };
  writeFileSync(
    path('config'),
    Object.entries(settings)
      .map((entry) => `${entry.join(' ')}\n`)
      .join(''),
  );
  const server = spawn(locate('sshd'), ['-D', '-e', '-f', path('config')], { stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  await new Promise((resolve, reject) => {
    server.on('exit', () => reject(new Error(`sshd has ended: ${log}`)));
    server.stderr.on('data', (text) => {
      log += text;
      if (log.includes('Server listening')) resolve();
    });
  });

  const defaults = [
    'UserKnownHostsFile=/dev/null',
    'StrictHostKeyChecking=no',
    'IdentityAgent=none',
    'LogLevel=error',
    `Port=${port}`,
  ];
  return {
    login: [username, '127.0.0.1', String(port), path('user'), path('host.pub')],
    /** ssh takes the first value that it is given for an option. */
    via: (...options) => [
      locate('ssh'),
      '-tt',
      '-F',
      '/dev/null',
      '-i',
      path('user'),
      ...[...options, ...defaults].flatMap((option) => ['-o', option]),
      '127.0.0.1',
    ],
    async stop() {
      server.kill();
      await once(server, 'exit');
      server.stderr.destroy();
      rmSync(folder, { recursive: true });
    },
  };
}
