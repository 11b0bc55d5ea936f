// npm run fuzz -- [--minutes 20] [--valgrind] [--seed N]
// Runs the emulator's properties in child processes, so that a crash or a hang is a finding like any other.
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { inspect, parseArgs } from 'node:util';
import fc from 'fast-check';
import {
  enginesAgree,
  fastForwardChangesNothing,
  resizeLeavesNoTrace,
  survivesAnything,
} from '../test/helpers/generators.js';

const { values: flags } = parseArgs({
  options: {
    minutes: { type: 'string', default: '20' },
    seed: { type: 'string', default: String(Date.now() % 1e9) },
    valgrind: { type: 'boolean', default: false },
    child: { type: 'string' },
  },
});
const runs = flags.valgrind ? 300 : 1500;
const engines = flags.valgrind ? ['libvterm'] : ['builtin', 'libvterm', 'xterm'];

function check(engine, seed) {
  for (const property of [survivesAnything, fastForwardChangesNothing, resizeLeavesNoTrace, enginesAgree]) {
    const numRuns = property === survivesAnything ? runs : runs / 5;
    const { failed, counterexample, errorInstance } = fc.check(property(engine), { seed, numRuns });
    if (!failed) continue;
    const readable = counterexample.map((part) =>
      Array.isArray(part) ? part.map((input) => (Buffer.isBuffer(input) ? String(input) : input)) : part,
    );
    console.error(property.name, inspect(readable, { depth: 3, maxStringLength: 300 }), firstDifference(errorInstance));
    process.exit(1);
  }
}

function firstDifference({ actual, expected, stack }) {
  if (actual === undefined) return stack;
  const [one, other] = [String(actual), String(expected)];
  const at = Math.max(0, one.split('').findIndex((unit, index) => unit !== other[index]) - 100);
  return `\n${one.slice(at, at + 200)}\n${other.slice(at, at + 200)}`;
}

function runChild(engine, seed) {
  const node = [
    process.execPath,
    '--import=tsx',
    fileURLToPath(import.meta.url),
    '--child',
    engine,
    '--seed',
    String(seed),
  ];
  // V8 reads memory that it has not written, on purpose. What matters here is access outside libvterm's allocations.
  const valgrind = ['valgrind', '--quiet', '--error-exitcode=9', '--undef-value-errors=no', '--smc-check=all-non-file'];
  const [file, ...args] = flags.valgrind ? [...valgrind, ...node, '--valgrind'] : node;
  const child = spawn(file, args, {
    stdio: 'inherit',
    timeout: flags.valgrind ? 1_200_000 : 120_000,
    killSignal: 'SIGKILL',
  });
  return new Promise((resolve) => child.on('exit', (code, signal) => resolve(signal ?? code)));
}

if (flags.child) {
  check(flags.child, Number(flags.seed));
} else {
  const deadline = Date.now() + Number(flags.minutes) * 60_000;
  let rounds = 0;
  for (let seed = Number(flags.seed); Date.now() < deadline && !process.exitCode; seed++) {
    for (const engine of engines) {
      const status = await runChild(engine, seed);
      rounds++;
      if (status === 0) continue;
      console.error(`${engine} failed with ${status}. Repeat it with --seed ${seed}.`);
      process.exitCode = 1;
    }
  }
  console.log(
    `${rounds * Math.round(runs * 1.6)} generated streams, from seed ${flags.seed}: ${process.exitCode ? 'FAILED' : 'no finding'}`,
  );
}
