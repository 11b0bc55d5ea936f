// npm run soak -- [--short] [--faults] [SCENARIO...]
// Each scenario gets a process and a temporary folder of its own. It fails if it throws, hangs, leaves a rejection
// unhandled, keeps Node from exiting, or leaves a file behind.
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import * as certainty from './soak/certainty.js';
import * as container from './soak/container.js';
import * as faults from './soak/faults.js';
import * as interrupts from './soak/interrupts.js';
import * as keeper from './soak/keeper.js';
import * as load from './soak/load.js';
import * as places from './soak/places.js';

/** `--faults` runs only these, and leaves out the loads, which take most of the time. */
const FAULTS = { ...faults, ...interrupts, ...places, ...container };
const SCENARIOS = { ...load, ...FAULTS, ...keeper, ...certainty };

const { values: flags, positionals: asked } = parseArgs({
  options: { short: { type: 'boolean' }, faults: { type: 'boolean' }, child: { type: 'boolean' } },
  allowPositionals: true,
});

const hangMs = (flags.short ? 3 : 15) * 60_000;

function runInChild(name) {
  const folder = mkdtempSync(join(tmpdir(), 'ptyrx-soak-'));
  chmodSync(folder, 0o755);
  const args = ['--expose-gc', fileURLToPath(import.meta.url), '--child', ...(flags.short ? ['--short'] : []), name];
  const { status, signal, stdout } = spawnSync(process.execPath, args, {
    env: { ...process.env, TMPDIR: folder },
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: hangMs,
    killSignal: 'SIGKILL',
  });
  const left = readdirSync(folder);
  rmSync(folder, { recursive: true });
  const note = String(stdout).trim();
  if (status !== 0) return `FAILED with ${signal ?? status}`;
  if (left.length > 0) return `FAILED: left ${left.join(', ')}`;
  if (note.startsWith('skipped')) return note;
  return note ? `ok: ${note}` : 'ok';
}

const unknown = asked.find((name) => !(name in SCENARIOS));
if (unknown) throw new Error(`There is no scenario "${unknown}". They are ${Object.keys(SCENARIOS).join(', ')}.`);

if (flags.child) {
  console.log((await SCENARIOS[asked[0]](flags)) ?? '');
} else {
  for (const name of asked.length > 0 ? asked : Object.keys(flags.faults ? FAULTS : SCENARIOS)) {
    const verdict = runInChild(name);
    console.log(`${name.padEnd(22)} ${verdict}`);
    if (verdict.startsWith('FAILED')) process.exitCode = 1;
  }
}
