// npm run bench [-- PART...]    Prints the tables of docs/performance.md. Run it on a quiet machine.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const PARTS = {
  real: './real.js',
  memory: './memory.js',
  stalls: './stalls.js',
  steps: './steps.js',
  starts: './starts.js',
  screens: './throughput.js',
  segments: './throughput.js',
  roundTrips: './latency.js',
  waits: './latency.js',
  linearity: './scaling.js',
  lateness: './scaling.js',
  animations: './animations.js',
  calls: './calls.js',
  failures: './failures.js',
  transfers: './transfers.js',
  container: './container.js',
};

const asked = process.argv.slice(2);
const unknown = asked.find((part) => !(part in PARTS));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);

if (asked.length === 1) {
  await (await import(PARTS[asked[0]]))[asked[0]]();
} else {
  console.log(`${cpus().length} x ${cpus()[0].model}, ${process.platform}, Node ${process.versions.node}`);
  // A process each: a large heap that one part leaves would slow the next one's forks.
  for (const part of asked.length > 0 ? asked : Object.keys(PARTS)) {
    process.exitCode ||= spawnSync(process.execPath, [fileURLToPath(import.meta.url), part], {
      stdio: 'inherit',
    }).status;
  }
}
