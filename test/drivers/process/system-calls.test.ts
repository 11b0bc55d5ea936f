import { callTableFor, numberOfRead } from '../../../drivers/process/system-calls.js';
import { onLinux } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';

onLinux('python3')("the table is chosen by the kernel's own number for read", (t) => {
  t.deepEqual(callTableFor(numberOfRead()).get(numberOfRead()), ['read']);
  t.deepEqual([callTableFor(0).get(7)[0], callTableFor(63).get(73)[0], callTableFor(3)], ['poll', 'poll', undefined]);
});

const STOP_AND_GO = 'sh -c \'until grep -q "^State:.S" /proc/$0/status; do :; done; kill -STOP $0; kill -CONT $0\'';
const restarted = (code) =>
  `sh -c 'python3 -c "import subprocess, os, sys; subprocess.Popen(sys.argv[1] + \\" %d\\" % os.getpid(), shell=True); ${code}" "$0"; :' "$STOP"`;

onLinux('python3')(
  'a splice is a question, a call that we do not know is a guess, and a sleep is neither',
  async (t) => {
    const { shell } = await openShell(t, 'bash', { env: { STOP: STOP_AND_GO } });
    const message =
      'c = ctypes.CDLL(None); q = c.msgget(0, 0o600); atexit.register(c.msgctl, q, 0, None); c.msgrcv(q, b"x" * 99, 9, 0, 0)';
    for (const [text, expected] of [
      [`python3 -c 'import os; os.splice(0, os.pipe()[1], 99)'`, { reason: 'input', certain: true }],
      [`printf 'Go? '; python3 -c 'import atexit, ctypes; ${message}'`, { reason: 'input', certain: false }],
      [
        `printf 'Go? '; ${restarted('import select; p = select.poll(); p.register(0, 1); p.poll(60000)')}`,
        { reason: 'input', certain: false },
      ],
      [`printf 'Go? '; ${restarted('import ctypes; ctypes.CDLL(None).sleep(60)')}`, { reason: 'timeout' }],
    ]) {
      const command = shell.start(text);
      t.like(await command.wait({ timeoutMs: expected.reason === 'timeout' ? 1500 : 20_000 }), expected, text);
      await command.interrupt();
    }
  },
);
