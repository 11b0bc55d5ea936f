// What real programs print at 120x40, recorded anew for each run.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Terminal } from 'ptyrx';

export const SIZE = { cols: 120, rows: 40 };
const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const FILE = 'package-lock.json';
const times = (count, ...keys) => Array.from({ length: count }, () => keys).flat();

/** A script, and for an interactive program the text that shows that it is ready, and the keys. */
export const FULL_SCREEN = {
  vim: [`vim --clean -R -n ${FILE}`, 'lockfileVersion', times(30, 'PageDown', 'j')],
  less: ['git log -p --color | less -R', 'commit', times(40, 'Space', 'j')],
  tmux: [
    `tmux -S "$1/tmux" -f /dev/null new 'less ${FILE}' \\; set destroy-unattached \\; split -h 'less ${FILE}'`,
    'lockfileVersion',
    times(40, 'Space'),
  ],
  htop: ['HTOPRC=/dev/null htop -d 1', 'PID', times(15, 'ArrowDown', 't', 'M', 'P')],
  nano: [`nano -v -l ${FILE}`, 'lockfileVersion', times(40, 'PageDown')],
  whiptail: [
    `whiptail --menu Packages 36 100 28 $(ls node_modules | sed 's/$/ installed/')`,
    'Packages',
    times(10, 'PageDown', 'ArrowDown', 'PageDown', 'PageUp'),
  ],
  Ink: ['node bench/trials/ink-tasks.js'],
};

export const SCROLLING = {
  'git log -p': ['git --no-pager log -p --color | head -c 4000000'],
  'ls -lR': ['ls -lR --color node_modules | head -c 4000000'],
  grep: ['grep -rn --color=always const node_modules/rxjs/src src operators drivers test'],
  'Test runner (ava)': ['node_modules/.bin/ava test/operators/shell/{needs,wait-reason}.test.ts'],
  'Build with a status line (git)': ['git clone --progress --no-local --bare . "$1/clone"'],
};

export async function record([script, ready, keys]) {
  const folder = mkdtempSync(join(tmpdir(), 'ptyrx-bench-'));
  const cast = join(folder, 'program.cast');
  try {
    const options = { ...SIZE, cwd: ROOT, record: cast, env: { CI: undefined }, timeoutMs: 120_000 };
    const terminal = await Terminal.launch('bash', ['-c', script, 'bash', folder], options);
    try {
      await (ready ? drive(terminal, ready, keys) : terminal.waitForExit());
      // Before closing, so that a full-screen program is compared on its own screen.
      if (ready) return outputOf(cast);
    } finally {
      await terminal.close();
    }
    return outputOf(cast);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function drive(terminal, ready, keys) {
  await terminal.waitForText(ready);
  for (const key of keys) {
    await terminal.press(key);
    // A person's pace, at which a program draws every frame.
    await new Promise((resolve) => setTimeout(resolve, 12));
  }
}

function outputOf(cast) {
  const events = readFileSync(cast, 'utf8')
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(line));
  return Buffer.from(events.flatMap(([, type, data]) => (type === 'o' ? data : [])).join(''));
}
